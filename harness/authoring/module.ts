// Runs an assignment's module, under Node or in a browser.
import posix from "path-browserify";
import { mistake } from "../checks/mistake.ts";
import { GraderFault, messageOf } from "../model/fault.ts";
import type { PackedModule } from "../model/grader.ts";
import { type Definition, defineAssignment } from "./definition.ts";
import * as api from "./index.ts";

/** What a module may use of the machine on which it is first run. */
export interface Imports {
  /** The CommonJS text of a file that the module imports, under its true path. */
  find(path: string): { path: string; code: string } | undefined;
  /** One of Node's own modules, or an installed package. */
  require(name: string): unknown;
  /** The value of `import.meta` in a file. */
  metaOf(path: string): object;
}

/** The endings that an import may leave out. TypeScript also lets `.js` stand for `.ts`. */
export function spellingsOfPath(path: string): string[] {
  return [
    path,
    path.replace(/\.([cm]?)js$/, ".$1ts"),
    ...[".ts", ".js", "/index.ts", "/index.js"].map((it) => path + it),
  ];
}

/** Runs a module, which is trusted code. Files that `surroundings` finds are added to it. */
export function evaluate(module: PackedModule, surroundings?: Imports): Definition {
  const loaded = new Map<string, { exports: unknown }>();
  const locate = (asked: string): string => {
    const packed = spellingsOfPath(asked).find((it) => Object.hasOwn(module.files, it));
    if (packed !== undefined) return packed;
    const found = surroundings?.find(asked);
    if (found === undefined) throw new Error(`there is no file ${asked} to import`);
    module.files[found.path] = found.code;
    return found.path;
  };
  const load = (path: string): unknown => {
    const known = loaded.get(path);
    if (known !== undefined) return known.exports;
    const record = { exports: {} };
    loaded.set(path, record);
    const require = (name: string): unknown => {
      if (name === "nimgrade") return api;
      if (name.startsWith(".")) return load(locate(posix.join(posix.dirname(path), name)));
      if (surroundings === undefined) throw new Error(`it imports ${name}`);
      return surroundings.require(name);
    };
    try {
      const run = new Function(
        "require",
        "module",
        "exports",
        "importMeta",
        `${module.files[path]}\n//# sourceURL=${path}`,
      );
      run(require, record, record.exports, surroundings?.metaOf(path));
    } catch (error) {
      throw error instanceof GraderFault ? error : mistake(placeOf(error, path), `${messageOf(error)}.`);
    }
    return record.exports;
  };
  const exported = Object(load(locate(module.entry)));
  const definition = exported.default ?? (exported.checks && exported);
  if (typeof definition !== "object" || definition === null)
    throw mistake(module.entry, "it must have: export default defineAssignment({ ... })");
  return defineAssignment(definition);
}

/** `new Function` puts two lines of its own above the text. */
function placeOf(error: unknown, path: string): string {
  const line = Number.parseInt(String(Object(error).stack).split(`${path}:`)[1] ?? "", 10) - 2;
  return line > 0 ? `${path}, line ${line}` : path;
}
