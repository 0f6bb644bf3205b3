// The files that an assignment's checks bring along: the instructor's test files, and nimgrade's runners for them.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Check } from "../../checks/check.ts";
import { mistake } from "../../checks/mistake.ts";
import { type Assignment, stemOf } from "../../model/assignment.ts";
import { readText } from "../../runtimes/node/disk.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { MAX_CODE_BYTES } from "../../source/code.ts";
import { formatByName } from "../../source/language.ts";
import type { Definition } from "../definition.ts";
import { unprovided } from "./provided.ts";

/** pytest reads it unasked. */
const CONFTEST = "conftest.py";

export function withFilesOf(
  checks: Check[],
  folder: string,
  definition: Definition,
  plain: Assignment,
): Assignment {
  const typed = checks.flatMap(({ method }) => method.provides ?? []);
  if (typed.length === 0) return plain;
  const absent = typed.find((it) => !existsSync(resolve(folder, it)));
  if (absent !== undefined) throw mistake("its checks", `there is no file ${absent}.`);
  const paths = typed.flatMap((it) => withConftest(resolve(folder, it)));
  const asked = [...plain.stems, ...Object.keys(plain.otherFiles ?? {})];
  const provided = { ...plain.provided };
  for (const path of paths) {
    const [name, bytes] = [basename(path), readFileSync(path)];
    const base64 = bytes.toString("base64");
    if (bytes.length > MAX_CODE_BYTES) throw mistake(name, "it is larger than 1 MiB.");
    if (asked.includes(stemOf(name)) || path === resolve(folder, definition.reference))
      throw mistake(name, "it is a solution, or the file that students write.");
    if ((provided[name] ?? base64) !== base64) throw mistake("its checks", `two files are called ${name}.`);
    provided[name] = base64;
  }
  // The reference would find such a file beside it, and no student would.
  for (const path of paths) {
    const homes = [dirname(path), dirname(resolve(folder, definition.reference))];
    const wanted = importedBy(path, homes).filter(
      (name) => !asked.includes(stemOf(name)) && !Object.hasOwn(provided, name),
    );
    if (wanted.includes(basename(definition.reference)))
      throw mistake(
        basename(path),
        `it imports the reference, which no student has. It must import ${asked[0]}.`,
      );
    if (wanted.length > 0) throw unprovided(basename(path), wanted);
  }
  const carried = checks
    .flatMap(({ method }) => method.carries ?? [])
    .map((name) => [name, readFileSync(packagePath("dist", name), "utf8")]);
  const whole = { ...plain, provided, carried: Object.fromEntries(carried) };
  const skipsImport = checks.every(
    ({ method, file }) => file !== undefined || method.runs !== "module" || method.startsItself?.(whole),
  );
  return skipsImport ? { ...whole, start: { ...whole.start, skipsImport } } : whole;
}

export function withConftest(path: string): string[] {
  const conftest = join(dirname(path), CONFTEST);
  return path.endsWith(".py") && existsSync(conftest) ? [path, conftest] : [path];
}

/** The names of the modules that a file imports, in order. Of a relative path, it is the last part. */
export function importsOf(path: string): string[] {
  const text = readText(path);
  if (!path.endsWith(".py"))
    return [...text.matchAll(/(?:\bfrom|\bimport|\brequire)\s*\(?\s*["']\.[^"']*?([^"'/]+)["']/g)].map(
      ([, name = ""]) => name.replace(/\.[cm]?[jt]s$/, ""),
    );
  return [
    ...text.matchAll(/^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import|import[ \t]+([\w., \t]+))/gm),
  ].flatMap(([, from, list = ""]) => from ?? list.split(",").map((it) => /\w*/.exec(it.trim())?.[0] ?? ""));
}

/** The code files in these folders that a file imports. */
export function importedBy(path: string, folders: string[]): string[] {
  const imports = importsOf(path);
  const isAlike = (name: string): boolean =>
    path.endsWith(".py") ? name.endsWith(".py") : /^(java|type)script$/.test(formatByName(name) ?? "");
  const names = new Set(folders.flatMap((it) => (existsSync(it) ? readdirSync(it) : [])));
  return [...names].filter((name) => isAlike(name) && imports.includes(stemOf(name)));
}
