import type { Argv } from "yargs";
import { STARTER_LANGUAGES } from "../../model/language.ts";
import { assignmentOption, configOption, seedOption } from "../options.ts";

export function addKit(cli: Argv): Argv {
  return cli.command(
    "kit [assignment]",
    "Make a starter repository to hand out to students",
    (command) =>
      command
        .positional("assignment", { type: "string", describe: assignmentOption.describe })
        .alias("assignment", "a")
        .options({
          out: { type: "string", requiresArg: true, demandOption: true, describe: "A new or empty folder" },
          language: {
            requiresArg: true,
            choices: STARTER_LANGUAGES,
            describe: "The starter's language (default: typescript, unless there is only a Python starter)",
          },
          seed: { ...seedOption, describe: "The one seed that the kit can check with" },
          config: configOption,
        })
        .example("$0 kit lab02 --out lab02-kit", "A kit in TypeScript")
        .example("$0 kit activity8 --out a8 --language python", "A kit with a notebook")
        .epilogue(
          "The kit holds no solution. It takes the options, reference, advice and limits of your config, but never its seed.",
        ),
    async (flags) => (await import("./run.ts")).kit(flags),
  );
}
