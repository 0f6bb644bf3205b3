// The program of a thread under Node.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { openFiles } from "../../node/disk.ts";
import { packagePath } from "../../node/installation.ts";
import { nodePort } from "../../thread/node.ts";
import { serveSessions } from "../../thread/serve.ts";
import { ENGINE_FILE } from "../platform.ts";
import { quickJSSessions } from "../serve.ts";

export interface ThreadSetup {
  gradesOnce: boolean;
}

serveSessions(nodePort(), ({ gradesOnce }: ThreadSetup, progress) => {
  // Optimising the engine takes V8 longer than one grading does, so it waits for code that runs long.
  // The flag is set this late because Node's own modules lose their code cache once any flag changes.
  if (gradesOnce) setFlagsFromString("--wasm-tiering-budget=1000000000");
  const wasm = WebAssembly.compile(readFileSync(packagePath("dist", ENGINE_FILE)));
  const read = (name: string): string => readFileSync(packagePath("dist", name), "utf8");
  return quickJSSessions({ wasm, read, openFiles, hasSmallStack: false }, progress);
});
