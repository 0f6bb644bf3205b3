// A thread of the embedded runtime under Node. It serves sessions, or fills one order.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { openFiles } from "../../node/disk.ts";
import { ownProcess, setTieringBudget } from "../../node/tiering.ts";
import { nodePort } from "../../thread/node.ts";
import { makeSnapshot } from "../embedded/boot.ts";
import { makeBytecode } from "../embedded/bytecode.ts";
import { servePython } from "../embedded/serve.ts";
import type { Order } from "./making.ts";

/** The engine that all threads share, or the path of its file if the command grades only one submission. */
export type ThreadSetup = WebAssembly.Module | string;

function engineFrom(setup: ThreadSetup): WebAssembly.Module | Promise<WebAssembly.Module> {
  if (typeof setup !== "string") return setup;
  ownProcess();
  // Optimising the engine takes V8 longer than one grading does, so it waits for code that runs long.
  // The flag must be set before the engine is compiled, and would slow the start of this thread.
  setTieringBudget(1e9);
  return WebAssembly.compile(readFileSync(setup));
}

const MAKERS = { bytecode: makeBytecode, snapshot: makeSnapshot };
const { order }: { order?: Order } = workerData;

if (order === undefined) servePython(nodePort(), { engineFrom, openFiles, hasSmallStack: false });
else void MAKERS[order.make](order.recipe).then((made) => parentPort?.postMessage(made));
