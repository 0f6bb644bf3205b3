import posix from "path-browserify";
import type { Outline, Problem } from "../../../model/observation.ts";
import type { Location } from "../../../model/report.ts";
import type { Inspection, Job } from "../../../model/session.ts";
import type { Files } from "../../../model/source.ts";
import { codeReader, readData } from "../../../source/code.ts";
import { locate } from "../../../source/files.ts";
import { formatByName } from "../../../source/language.ts";
import { asCount, asText, type Locator } from "../../replies.ts";
import { GUEST_ROOT, type Resolution, type StoredFile } from "../guest/bridge.ts";
import type { Extras } from "../platform.ts";
import { aliasedPaths } from "./aliases.ts";
import { type Compiled, compile } from "./compile.ts";
import { calleeAt, locateFrame } from "./frames.ts";
import { outlineOf } from "./outline.ts";
import { plainSyntax } from "./plain.ts";
import { ancestorsOf, parseFile, specifierOf, type Tree } from "./syntax.ts";

/** A submission's modules: the only files that its code can reach. Paths are relative to its root. */
export interface Project {
  inspect(): Inspection;
  resolve(from: string, specifier: string): Resolution;
  compile(path: string, fully?: boolean): Compiled | Problem;
  /** A file, for `fs`. */
  read(path: string): StoredFile | undefined;
  /** The names in a folder, for `fs`. */
  list(path: string): string[] | undefined;
  /** The place in student code that a guest stack trace points at. */
  locate(stack: string, isRecursion?: boolean): Location | undefined;
  /** The place of a recorded step. */
  locateStep: Locator;
  calleeAt(stack: string): string | undefined;
  /** The same modules, with loops that can report their turns. */
  watching(): Project;
}

const MAX_DATA_BYTES = 8 * 1024 * 1024;
const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

export function openProject(job: Job, files: Files, extras: Extras, isWatching = false): Project {
  const reports = isWatching ? "turns" : job.traced ? "steps" : undefined;
  const readCode = codeReader(files);
  const exportNames = new Set(Object.values(job.wanted).flat());
  const texts: Outline["texts"] = Object.create(null);
  const trees = new Map<string, Tree | Problem>();
  const compiled = new Map<string, Compiled>();

  const isTypeScript = (path: string): boolean =>
    (path === job.entry ? job.format : formatByName(path)) !== "javascript";
  const treeOf = (path: string): Tree | Problem => {
    const known = trees.get(path);
    if (known !== undefined) return known;
    const code = readCode(path);
    if ("problem" in code) return code.problem;
    texts[path] = code.text;
    const isJson = path.endsWith(".json") && path !== job.entry;
    const tree = parseFile(path, isJson ? `module.exports = ${code.text}` : code.text, isTypeScript(path));
    if ("kind" in tree && !isTypeScript(path) && !isJson && isValidTypeScript(path, code.text))
      tree.detail = "this is TypeScript, so the file's name should end in .ts";
    trees.set(path, tree);
    return tree;
  };

  const read = (path: string): string | undefined => {
    const found = locate(files, path);
    return found === undefined ? undefined : readData(files, found);
  };

  const resolveFile = (from: string, specifier: string): string | undefined => {
    const absolute = posix.resolve(GUEST_ROOT, posix.dirname(from), specifier.replace(/^file:\/\//, ""));
    const path = posix.relative(GUEST_ROOT, absolute);
    const typed = path.replace(/\.([cm]?)js$/, ".$1ts");
    const guesses = [
      // From TypeScript, `./helper.js` means helper.ts, even beside a stale compiled copy.
      ...(isTypeScript(from) ? [typed, path] : [path, typed]),
      ...EXTENSIONS.map((extension) => path + extension),
      ...EXTENSIONS.map((extension) => `${path}/index${extension}`),
    ];
    const found = guesses.map((guess) => locate(files, guess)).find((it) => it !== undefined);
    // A file that imports itself still does so after a download has renamed it.
    const entryName = posix.join(posix.dirname(job.entry), job.moduleName);
    return found ?? (path.replace(/\.[cm]?[jt]s$/, "") === entryName ? job.entry : undefined);
  };

  const resolve = (from: string, specifier: string): Resolution => {
    if (/^(\.\.?(\/|$)|\/|file:)/.test(specifier)) {
      const path = resolveFile(from, specifier);
      return path === undefined ? { is: "absent" } : { is: "file", path };
    }
    if (specifier.startsWith("node:") || extras.nodeModules().has(specifier))
      return { is: "builtin", name: specifier.replace(/^node:/, "") };
    const path = aliasedPaths(from, specifier, read)
      .map((it) => resolveFile(from, `${GUEST_ROOT}/${it}`))
      .find((it) => it !== undefined);
    if (path !== undefined) return { is: "file", path };
    const tree = trees.get(from);
    return {
      is: "package",
      optional: tree !== undefined && "program" in tree && importsInTry(tree, specifier),
    };
  };

  const compileFile = (path: string, fully = false): Compiled | Problem => {
    const tree = treeOf(path);
    const known = fully ? undefined : compiled.get(path);
    const options = { typescript: isTypeScript(path), exportNames, fully, fullCompiler: extras.typescript };
    const result = known ?? ("kind" in tree ? tree : compile(tree, { ...options, reports }));
    if ("code" in result) compiled.set(path, result);
    return result;
  };

  return {
    resolve,
    compile: compileFile,
    inspect() {
      const outline: Outline = { header: [], definitions: [], texts };
      const paths = new Set([job.entry]);
      for (const path of paths) {
        const tree = treeOf(path);
        if ("kind" in tree) {
          // A broken helper is a fault only if it is really loaded.
          if (path === job.entry || tree.kind === "too-large") return { outline, problem: tree };
          continue;
        }
        const { header, definitions } = outlineOf(tree, exportNames, path === job.entry);
        outline.header = outline.header.concat(header);
        outline.definitions = outline.definitions.concat(definitions);
        for (const specifier of tree.nodes.flatMap((node) => specifierOf(node) ?? [])) {
          const target = resolve(path, specifier);
          if (target.is === "file") paths.add(target.path);
        }
      }
      const entry = compileFile(job.entry);
      const syntax = job.wantsSyntax ? syntaxOf([...paths].map(treeOf)) : undefined;
      return "kind" in entry ? { outline, problem: entry } : { outline, syntax };
    },
    read(path) {
      const found = locate(files, path);
      if (found === undefined) return undefined;
      return files.size(found) > MAX_DATA_BYTES ? {} : asStored(files.read(found));
    },
    list(path) {
      const found = locate(files, path, "folder");
      return found === undefined ? undefined : [...files.list(found).keys()];
    },
    locate: (stack, isRecursion = false) => locateFrame(stack, compiled, isRecursion),
    locateStep: ({ file, line }) =>
      compiled.has(asText(file)) ? { file: asText(file), line: asCount(line) } : undefined,
    calleeAt: (stack) => calleeAt(stack, compiled),
    watching: () => openProject(job, files, extras, true),
  };
}

function syntaxOf(trees: (Tree | Problem)[]): Inspection["syntax"] {
  const code = trees.flatMap((it) => ("kind" in it || it.path.endsWith(".json") ? [] : it));
  return Object.fromEntries(code.map((it) => [it.path, plainSyntax(it)]).filter(([, root]) => root));
}

/** Student code gets the very bytes, as under Node. */
function asStored(bytes: Uint8Array): StoredFile {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return text.includes("\ufffd")
    ? { bytes: Array.from(bytes, (it) => String.fromCharCode(it)).join("") }
    : { text };
}

function isValidTypeScript(path: string, text: string): boolean {
  const tree = parseFile(path, text, true);
  return "program" in tree && tree.suspect === undefined;
}

function importsInTry(tree: Tree, specifier: string): boolean {
  const sites = tree.nodes.filter((node) => specifierOf(node) === specifier);
  return sites.some((site) => ancestorsOf(tree, site).some((above) => above.type === "TryStatement"));
}
