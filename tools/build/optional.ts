import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf } from "../../harness/model/fault.ts";

/** Runs a tool whose output only saves time. It gets a process of its own, so that not even a crash fails an install. */
export async function runOptional(tool: string, output: string): Promise<void> {
  try {
    await promisify(execFile)(process.execPath, ["tools/run.js", tool], { timeout: 600_000 });
  } catch (error) {
    console.warn(`${output} could not be stored, so nimgrade will start more slowly. ${messageOf(error)}`);
  }
}
