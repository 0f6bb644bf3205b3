import { describeLocation } from "../../model/report.ts";
import type { Files, Source } from "../../model/source.ts";
import type { Traits } from "../thread/session.ts";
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

/** TypeScript and JavaScript run in QuickJS, compiled to WebAssembly, which has no way out. */
export const QUICKJS: Traits = {
  isolation: "quickjs",
  // Steps measure the built-ins too, so this is a last resort. It allows for a cold engine on a slow machine.
  patienceMs: (limitMs) => 30 * limitMs + 20_000,
  lack({ kind, detail, location }) {
    if (kind !== "unsupported" && kind !== "missing-package") return undefined;
    const place = location === undefined ? "The submission" : describeLocation(location);
    const cause =
      kind === "unsupported"
        ? `${detail}, which nimgrade's sandbox does not have.`
        : `the package "${detail}", and nimgrade has no packages but prompt-sync and readline-sync. If that is a file of your own, hand it in and import it as "./NAME".`;
    const message = `${place} uses ${cause} To get a grade, do without it, or ask your instructor to grade the work another way.`;
    return { message, mayBeElsewhere: false };
  },
};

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
