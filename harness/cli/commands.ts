import { readFileSync } from "node:fs";
import yargs from "yargs";
import { GraderFault } from "../model/fault.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { addBatch } from "./batch/command.ts";
import { addCheck } from "./check/command.ts";
import { addHook } from "./hook/command.ts";
import { addKit } from "./kit/command.ts";
import { addNew } from "./new/command.ts";
import { addPackage } from "./package/command.ts";
import { addPage } from "./page/command.ts";
import { addPlay } from "./play/command.ts";
import { addSimulate } from "./simulate/command.ts";
import { addVerify } from "./verify/command.ts";

/** Each adds its flags and help. Its own code is imported only when it runs. */
const COMMANDS = [
  addCheck,
  addPlay,
  addSimulate,
  addHook,
  addBatch,
  addKit,
  addPage,
  addPackage,
  addNew,
  addVerify,
];

export async function runCommand(args: string[]): Promise<void> {
  const cli = yargs(args)
    .scriptName("nimgrade")
    .usage("$0 <command>\n\nGrades intro-CS labs: 10 points or 0.")
    .locale("en")
    .version(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version)
    .alias("help", "h")
    .parserConfiguration({ "duplicate-arguments-array": false, "dot-notation": false })
    .strict()
    .demandCommand(1, "Name a command, such as: nimgrade check")
    .recommendCommands()
    .exitProcess(false)
    .fail((message, error) => {
      throw message
        ? new GraderFault("usage", `${message}\nSee nimgrade --help, or nimgrade <command> --help.`)
        : error;
    });
  await COMMANDS.reduce((it, add) => add(it), cli).parseAsync();
}
