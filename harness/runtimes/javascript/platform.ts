import type { Files, Source } from "../../model/source.ts";
import { LIBRARIES } from "./guest/bridge.ts";

export const ENGINE_FILE = "quickjs.wasm";
export const BROWSER_WORKER_FILE = "browser-worker.js";

/** The texts that a thread reads from `dist`, most of them only for rare submissions. */
export const TEXT_FILES = [
  ...LIBRARIES.map((name) => `guest/${name}.js` as const),
  "node-modules.json",
  "digests.cjs",
  "typescript.cjs",
] as const;

export type TextFile = (typeof TEXT_FILES)[number];

/** What the thread that runs QuickJS needs of the place where it runs: Node or a browser. */
export interface QuickJSHome {
  wasm: WebAssembly.Module | Promise<WebAssembly.Module>;
  read(name: TextFile): string;
  openFiles(source: Source): Files;
  /** The thread's own stack may run out before the engine's does. */
  hasSmallStack: boolean;
  /** Is handed the thread's first run of the engine's interpreter, in which no student code takes part. */
  aroundFirstRun?(run: () => void): void;
  /** Of the whole process. It is given where the engine is optimised only once code runs long. */
  processorMs?(): number;
}

/** The parts that are built apart, and read when they are first needed. */
export interface Extras {
  text(name: TextFile): string;
  /** The names of Node's modules. */
  nodeModules(): Set<string>;
  digests(): typeof import("./digests.ts");
  typescript(): typeof import("./source/typescript.ts");
}

export function extrasOf({ read }: QuickJSHome): Extras {
  const run = <Exports>(name: TextFile): Exports => {
    const module = { exports: {} };
    new Function("module", read(name))(module);
    return module.exports as Exports;
  };
  const texts = new Map(TEXT_FILES.map((name) => [name, once(() => read(name))]));
  return {
    text: (name) => texts.get(name)?.() ?? "",
    nodeModules: once(() => new Set(JSON.parse(read("node-modules.json")))),
    digests: once(() => run("digests.cjs")),
    typescript: once(() => run("typescript.cjs")),
  };
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
