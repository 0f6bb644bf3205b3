import type { Argv } from "yargs";
import { assignmentOption, configOption, pythonOption, sandboxOption, seedOption } from "../options.ts";

export function addVerify(cli: Argv): Argv {
  return cli.command(
    "verify [path]",
    "Prove an assignment against its reference, starters and fixtures",
    (command) =>
      command
        .positional("path", { type: "string", describe: "Your own assignment, in place of -a" })
        .options({
          assignment: assignmentOption,
          mutants: {
            type: "boolean",
            describe: "Also make small edits to the reference, and show those that no case catches",
          },
          seed: seedOption,
          python: pythonOption,
          sandbox: sandboxOption,
          config: configOption,
        })
        .example("$0 verify -a ./lab03/assignment.ts", "Your own assignment")
        .example("$0 verify -a lab02 --seed 7", "One assignment, another seed")
        .epilogue(
          "Exits with 1 on any difference, or on a mutant that a further case would catch. Cases that need something that this machine lacks are listed as skipped.",
        ),
    async (flags) => {
      process.exitCode = await (await import("./run.ts")).verify({
        ...flags,
        assignment: flags.assignment ?? flags.path,
      });
    },
  );
}
