// Finds a copy of networkx for the embedded Python. It is only read here, and runs only in the sandbox.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { GraderFault } from "../../../model/fault.ts";
import { packagePath } from "../../node/installation.ts";
import { NETWORKX } from "../advice.ts";
import { LIBRARY_FOLDER } from "../embedded/abi.ts";

/** Where a kit or a bundle carries its copy, in nimgrade's package. */
const CARRIED = "dist/python/networkx.zip";
const PACKAGES = `${LIBRARY_FOLDER}/site-packages`;
const LICENCE = `${PACKAGES}/networkx-licence.txt`;

/** Below the folder that a Python is installed in. A `*` stands for any text in one name. */
const IN_PREFIX = ["lib/python3*/site-packages", "lib/python3*/dist-packages", "Lib/site-packages"];

export interface Copy {
  folder: string;
  /** A zip archive of its files, under the paths that they have in the engine. */
  archive: Uint8Array;
}

/** The carried copy comes first, so that a kit grades alike on every machine. */
export async function findNetworkx(): Promise<Copy | undefined> {
  const carried = packagePath(CARRIED);
  if (existsSync(carried)) return { folder: carried, archive: readFileSync(carried) };
  const hasIt = (folder: string): boolean => existsSync(join(folder, NETWORKX, "__init__.py"));
  const folder = usualFolders(process.env, homedir()).find(hasIt) ?? (await modulePath()).find(hasIt);
  return folder === undefined ? undefined : { folder, archive: archiveOf(folder) };
}

/** What a kit or bundle adds to its copy of nimgrade's package in order to carry networkx. */
export async function networkxToCarry(): Promise<{ files: Map<string, Uint8Array>; licence: string }> {
  const copy = await findNetworkx();
  if (copy === undefined) {
    const advice =
      "Install it with: python3 -m pip install networkx (on Debian or Ubuntu: sudo apt install python3-networkx)";
    throw new GraderFault(
      "environment",
      `This assignment uses networkx, and this machine has no copy to hand out. ${advice}`,
    );
  }
  const licence = unzipSync(copy.archive, { filter: ({ name }) => name === LICENCE })[LICENCE];
  return { files: new Map([[CARRIED, copy.archive]]), licence: new TextDecoder().decode(licence) };
}

/** The folders where packages are usually installed, the most deliberately chosen first. */
export function usualFolders(env: NodeJS.ProcessEnv, home: string): string[] {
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

/** The same files give the same bytes, whenever and wherever they were installed. */
function archiveOf(folder: string): Uint8Array {
  const root = join(folder, NETWORKX);
  const files = readdirSync(root, { recursive: true })
    .map((path) => String(path).replaceAll(sep, "/"))
    .filter((path) => /\.(py|gz)$/.test(path) && !/(^|\/)(tests\/|conftest)/.test(path))
    .sort()
    .map((path) => [`${PACKAGES}/${NETWORKX}/${path}`, readFileSync(join(root, path))]);
  const licence = new TextEncoder().encode(licenceIn(folder));
  return zipSync(
    { ...Object.fromEntries(files), [LICENCE]: licence },
    { level: 0, mtime: new Date(2000, 0) },
  );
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
