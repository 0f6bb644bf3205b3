import { toGraderError } from "../model/fault.ts";
import { inert } from "../model/text.ts";
import { withoutCommands } from "../reporters/workflow.ts";
import { warmUpJavaScript } from "../runtimes/javascript/node/index.ts";
import { requireIntact } from "../runtimes/node/manifest.ts";
import { ownProcess } from "../runtimes/node/tiering.ts";
import { COULD_NOT_GRADE } from "./terminal.ts";

function complain(error: unknown): void {
  process.stderr.write(`${withoutCommands(inert(toGraderError(error).message))}\n`);
  process.exitCode = COULD_NOT_GRADE;
}

/** Runs a command as the only one of this process. */
export async function main(args: string[]): Promise<void> {
  // Node's own exit code for a crash is 1, which here would mean zero points.
  process.on("uncaughtException", (error) => {
    try {
      // A sandbox that starts ahead of need may be the first to meet a damaged file.
      requireIntact("grading", "python");
      complain(error);
    } catch (damage) {
      complain(damage);
    }
    process.exit();
  });
  ownProcess();
  await warmUp(args);
  // A reader that leaves early, as `head` does, is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || complain(error));
  // Progress and complaints that nobody reads are no reason to stop.
  process.stderr.on("error", () => {});
  await run(args);
}

/** Runs a command, and leaves its exit code in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  ownProcess();
  await import("./commands.ts").then(({ runCommand }) => runCommand(args)).catch(complain);
}

/** The sandbox's thread starts on another core while this one reads the command line. */
async function warmUp(args: string[]): Promise<void> {
  if (args[0] === "check") {
    const gradesOnce = !args.includes("--watch");
    if (!args.some((arg) => /\.(py|ipynb)$/.test(arg))) warmUpJavaScript(gradesOnce);
    else if (!args.includes("--python"))
      (await import("../runtimes/python/node/index.ts")).warmUpPython(1, gradesOnce);
  }
  // Making the Plan runs the reference, which for a built-in assignment is TypeScript.
  if (args[0] === "batch") warmUpJavaScript();
}
