import type { Argv } from "yargs";
import { REPORT_FORMATS } from "../../reporters/formats.ts";
import {
  assignmentOption,
  configOption,
  entryOption,
  pythonOption,
  sandboxOption,
  seedOption,
} from "../options.ts";

export function addCheck(cli: Argv): Argv {
  return cli.command(
    "check [path]",
    "Grade one submission",
    (command) =>
      command
        .positional("path", { type: "string", default: ".", describe: "A file, or a folder to look in" })
        .options({
          assignment: assignmentOption,
          entry: entryOption,
          format: {
            type: "string",
            requiresArg: true,
            choices: Object.keys(REPORT_FORMATS),
            describe: "The report's format (default: text)",
          },
          out: {
            type: "string",
            requiresArg: true,
            describe: "Write the report to this file, and show the text report",
          },
          watch: { type: "boolean", describe: "Grade again on every save, until Ctrl-C" },
          seed: seedOption,
          python: pythonOption,
          sandbox: sandboxOption,
          config: configOption,
        })
        .example("$0 check", "Grade the work in this folder")
        .example("$0 check nim.py --format json", "Report on one file as JSON")
        .example("$0 check --watch", "Keep the report beside your editor")
        .epilogue("Exits with 0 for ten points, 1 for zero points, and 2 if it could not grade."),
    async (flags) => {
      if (flags.watch) await (await import("./watch.ts")).watch(flags);
      else process.exitCode = await (await import("./run.ts")).check(flags);
    },
  );
}
