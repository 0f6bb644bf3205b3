// The program of a thread under Node.
import { readFileSync } from "node:fs";
import { openFiles } from "../../node/disk.ts";
import { packagePath } from "../../node/installation.ts";
import { ownProcess, setTieringBudget } from "../../node/tiering.ts";
import { nodePort } from "../../thread/node.ts";
import { serveSessions } from "../../thread/serve.ts";
import { ENGINE_FILE } from "../platform.ts";
import { quickJSSessions } from "../serve.ts";

export interface ThreadSetup {
  /** Set by the command alone. */
  gradesOnce: boolean;
}

const LARGE_BUDGET = 1e9;
const SMALL_BUDGET = 400;

/**
 * Optimising the interpreter takes V8 longer than one grading does, and the process cannot end meanwhile. So it
 * waits for code that runs long. A turn of a loop costs at most a quarter of the budget that was set when its function
 * was first called, which gives the interpreter ten million turns. Only speed depends on that.
 */
function optimiseLate(runInterpreter: () => void): void {
  setTieringBudget(SMALL_BUDGET);
  runInterpreter();
  setTieringBudget(LARGE_BUDGET);
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

serveSessions(nodePort(), ({ gradesOnce }: ThreadSetup, progress) => {
  if (gradesOnce) ownProcess();
  // The flag is set this late because Node's own modules lose their code cache once any flag changes.
  setTieringBudget(LARGE_BUDGET);
  const wasm = WebAssembly.compile(readFileSync(packagePath("dist", ENGINE_FILE)));
  const read = (name: string): string => readFileSync(packagePath("dist", name), "utf8");
  return quickJSSessions(
    {
      wasm,
      read,
      openFiles,
      hasSmallStack: false,
      ...(gradesOnce && { aroundFirstRun: optimiseLate, processorMs }),
    },
    progress,
  );
});
