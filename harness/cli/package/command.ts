import type { Argv } from "yargs";
import { PLATFORM_NAMES } from "../../reporters/formats.ts";
import { assignmentOption, configOption, entryOption, pointsOption, seedOption } from "../options.ts";

export function addPackage(cli: Argv): Argv {
  return cli.command(
    "package <platform>",
    "Make the bundle for a grading platform",
    (command) =>
      command
        .positional("platform", {
          choices: PLATFORM_NAMES,
          demandOption: true,
          describe: "Where it will run",
        })
        .options({
          assignment: assignmentOption,
          out: {
            type: "string",
            requiresArg: true,
            demandOption: true,
            describe: "A file that ends in .zip, or a folder",
          },
          seed: { ...seedOption, describe: "Seed for the random cases (default: a new, secret one)" },
          points: pointsOption,
          entry: entryOption,
          config: configOption,
        })
        .example("$0 package gradescope -a lab02 --out autograder.zip", "The zip to upload")
        .example("$0 package prairielearn -a lab02 --out questions/lab02", "A whole question")
        .example("$0 package classroom50 -a lab02 --out cs1/autograders/lab02", "A public bundle")
        .epilogue(
          "No bundle holds a solution. Classroom 50 publishes its bundle, so that one takes no seed.",
        ),
    async (flags) => (await import("./run.ts")).makePackage(flags),
  );
}
