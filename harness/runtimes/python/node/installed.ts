// Finds the machine's copy of networkx. It is only read here, and runs only in the sandbox.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { zipSync } from "fflate";
import { NETWORKX } from "../advice.ts";
import { LIBRARY_FOLDER } from "../embedded/abi.ts";
import { ZIP_OPTIONS } from "../embedded/parts.ts";

const PACKAGES = `${LIBRARY_FOLDER}/site-packages`;
/** Where the archive holds the licence. */
export const LICENCE = `${PACKAGES}/networkx-licence.txt`;

/** Below the folder that a Python is installed in. A `*` stands for any text in one name. */
const IN_PREFIX = ["lib/python3*/site-packages", "lib/python3*/dist-packages", "Lib/site-packages"];

export interface Installed {
  folder: string;
  /** Changes when any of its files does. */
  stamp: string;
  /** A zip archive of its files, under the paths that they have in the engine. */
  archive(): Uint8Array;
}

export async function findInstalled(): Promise<Installed | undefined> {
  const hasIt = (folder: string): boolean => existsSync(join(folder, NETWORKX, "__init__.py"));
  const folder = usualFolders(process.env, homedir()).find(hasIt) ?? (await modulePath()).find(hasIt);
  if (folder === undefined) return undefined;
  const paths = pathsIn(folder, NETWORKX).sort();
  const stamps = paths.map((path) => {
    const { size, ctimeMs } = statSync(join(folder, path));
    return [path, size, ctimeMs];
  });
  return { folder, stamp: JSON.stringify([folder, stamps]), archive: () => archiveOf(folder, paths) };
}

/** The folders where packages are usually installed, the most deliberately chosen first. */
function usualFolders(env: NodeJS.ProcessEnv, home: string): string[] {
  const listed = (variable = ""): string[] => variable.split(delimiter).filter((it) => isAbsolute(it));
  const within = (prefixes: string[]): string[] =>
    prefixes.flatMap((prefix) => IN_PREFIX.flatMap((pattern) => expand(prefix, pattern)));
  const hasPython = (folder: string): boolean =>
    ["python3", "python.exe"].some((it) => existsSync(join(folder, it)));
  const onPath = listed(env.PATH).filter(hasPython);
  return [
    ...listed(env.PYTHONPATH),
    ...within([...listed(env.VIRTUAL_ENV), ...listed(env.CONDA_PREFIX), join(home, ".local")]),
    ...expand(home, "Library/Python/3*/lib/python/site-packages"),
    ...listed(env.APPDATA).flatMap((folder) => expand(folder, "Python/Python3*/site-packages")),
    ...within(onPath.flatMap((folder) => (folder === "/usr/bin" ? [] : [dirname(folder), folder]))),
    ...within(["/usr/local", "/usr", "/opt/homebrew", "/opt/conda", "/opt/anaconda3"]),
    ...within(["*conda3", "miniforge3", ".pyenv/versions/3*"].flatMap((pattern) => expand(home, pattern))),
    ...within(expand("/Library/Frameworks/Python.framework/Versions", "3*")),
    ...within(listed(env.LOCALAPPDATA).flatMap((folder) => expand(folder, "Programs/Python/Python3*"))),
  ];
}

/** The paths that match a pattern, with the highest version first. */
function expand(folder: string, pattern: string): string[] {
  const [first = "", ...rest] = pattern.split("/");
  const [start = "", end] = first.split("*");
  const names = namesIn(folder)
    .filter((name) => (end === undefined ? name === start : name.startsWith(start) && name.endsWith(end)))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return names.flatMap((name) =>
    rest.length === 0 ? [join(folder, name)] : expand(join(folder, name), rest.join("/")),
  );
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Asks the machine's Python, which may keep its packages anywhere. */
async function modulePath(): Promise<string[]> {
  const { findInterpreter } = await import("../native/interpreter.ts");
  return findInterpreter(undefined).then(
    ({ path }) => path,
    () => [],
  );
}

/** The modules and data of a package, without its tests. */
function pathsIn(folder: string, inner: string): string[] {
  return readdirSync(join(folder, inner), { withFileTypes: true }).flatMap((item) => {
    const path = `${inner}/${item.name}`;
    if (/^(tests|__pycache__|conftest\.py)$/.test(item.name)) return [];
    return item.isDirectory() ? pathsIn(folder, path) : /\.(py|gz)$/.test(path) ? [path] : [];
  });
}

/** The same files give the same bytes, whenever and wherever they were installed. */
function archiveOf(folder: string, paths: string[]): Uint8Array {
  const files = paths.map((path) => [`${PACKAGES}/${path}`, readFileSync(join(folder, path))]);
  const licence = new TextEncoder().encode(licenceIn(folder));
  return zipSync({ ...Object.fromEntries(files), [LICENCE]: licence }, ZIP_OPTIONS);
}

function licenceIn(folder: string): string {
  const [file] = [
    ...["networkx-*/licenses/LICENSE*", "networkx-*/LICENSE*"].flatMap((pattern) => expand(folder, pattern)),
    ...expand("/usr/share", "doc/python3-networkx/copyright"),
    ...expand("/usr/share", "licenses/python*networkx/LICENSE*"),
  ];
  const summary =
    "NetworkX is copyright the NetworkX Developers, and distributed under the 3-clause BSD licence.";
  return `== networkx (BSD-3-Clause) ==\n\n${file === undefined ? summary : readFileSync(file, "utf8").trim()}\n`;
}
