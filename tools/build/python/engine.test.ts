import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { makeEngine } from "./engine.ts";

test.for(["emscripten_debugger", "_PyEM_TrampolineCall_JS", "memrchr", "PyGILState_Ensure"])(
  "an engine cannot be made from a Pyodide that has no %s",
  (name) => {
    const pyodide = readFileSync(createRequire(import.meta.url).resolve("pyodide/pyodide.asm.wasm"));
    for (let at = pyodide.indexOf(name); at >= 0; at = pyodide.indexOf(name, at)) pyodide.write("?", at);
    expect(() => makeEngine(pyodide)).toThrow(`has no ${name}`);
  },
);
