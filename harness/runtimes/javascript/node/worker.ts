// The program of a thread under Node.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { openFiles } from "../../node/disk.ts";
import { packagePath } from "../../node/installation.ts";
import { storedEngine } from "../../node/machine-code.ts";
import { nodePort } from "../../thread/node.ts";
import { serveSessions } from "../../thread/serve.ts";
import { ENGINE_FILE } from "../platform.ts";
import { quickJSSessions } from "../serve.ts";

export interface ThreadSetup {
  gradesOnce: boolean;
}

/** V8 optimises a function of the engine once the function's loops have used up a budget. */
const LARGE_BUDGET = 1e9;
const SMALL_BUDGET = 400;

const setBudget = (budget: number): void => setFlagsFromString(`--wasm-tiering-budget=${budget}`);

/**
 * Optimising the interpreter takes V8 longer than one grading does, and the process cannot end meanwhile. So it
 * waits for code that runs long. A turn of a loop costs at most a quarter of the budget that was set when its function
 * was first called, which gives the interpreter ten million turns. Only speed depends on that.
 */
function optimiseLate(runInterpreter: () => void): void {
  setBudget(SMALL_BUDGET);
  runInterpreter();
  setBudget(LARGE_BUDGET);
}

serveSessions(nodePort(), ({ gradesOnce }: ThreadSetup, progress) => {
  const path = packagePath("dist", ENGINE_FILE);
  const stored = storedEngine(path);
  const isLate = gradesOnce && stored === undefined;
  // The flag is set this late because Node's own modules lose their code cache once any flag changes.
  if (isLate) setBudget(LARGE_BUDGET);
  const wasm = stored ?? WebAssembly.compile(readFileSync(path));
  const read = (name: string): string => readFileSync(packagePath("dist", name), "utf8");
  return quickJSSessions(
    { wasm, read, openFiles, hasSmallStack: false, aroundFirstRun: isLate ? optimiseLate : undefined },
    progress,
  );
});
