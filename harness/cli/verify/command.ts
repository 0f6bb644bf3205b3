import type { Argv } from "yargs";
import { assignmentOption, configOption, pythonOption, seedOption } from "../options.ts";

export function addVerify(cli: Argv): Argv {
  return cli.command(
    "verify",
    "Prove the specs against the references, starters and fixtures",
    (command) =>
      command
        .options({
          assignment: { ...assignmentOption, describe: "Only this assignment" },
          seed: seedOption,
          python: pythonOption,
          config: configOption,
        })
        .example("$0 verify", "After changing a spec and building")
        .example("$0 verify -a lab02 --seed 7", "One assignment, another seed")
        .epilogue(
          "Exits with 1 on any difference. Cases that need a Python or a networkx that is missing are listed as skipped.",
        ),
    async (flags) => {
      process.exitCode = await (await import("./run.ts")).verify(flags);
    },
  );
}
