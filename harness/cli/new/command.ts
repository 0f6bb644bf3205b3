import type { Argv } from "yargs";
import { STARTER_LANGUAGES } from "../../model/language.ts";

export function addNew(cli: Argv): Argv {
  return cli.command(
    "new <folder>",
    "Start an assignment of your own",
    (command) =>
      command
        .positional("folder", { type: "string", demandOption: true, describe: "A new or empty folder" })
        .options({
          kind: {
            requiresArg: true,
            choices: ["functions", "program", "class"] as const,
            defaultDescription: "functions",
            describe: "What students write",
          },
          language: {
            requiresArg: true,
            choices: STARTER_LANGUAGES,
            defaultDescription: "python",
            describe: "The language of its reference, starter and fixtures",
          },
          from: {
            requiresArg: true,
            type: "string",
            conflicts: ["kind", "language"],
            describe: "A test file to make it from: unittest, pytest, Vitest, Jest or node:test",
          },
          reference: {
            requiresArg: true,
            type: "string",
            describe: "A solution that passes those tests",
          },
          file: {
            requiresArg: true,
            type: "string",
            describe: "The file that students write, if the tests do not show it",
          },
        })
        .example("$0 new lab03", "A small Python lab, to change into yours")
        .example("$0 new lab04 --from test_lab.py --reference solution.py", "A lab from your own tests"),
    async (flags) => (await import("./run.ts")).makeNew(flags),
  );
}
