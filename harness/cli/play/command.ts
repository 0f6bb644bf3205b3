import type { Argv } from "yargs";
import { configOption, pythonOption, sandboxOption, wholeNumber } from "../options.ts";

export function addPlay(cli: Argv): Argv {
  return cli.command(
    "play [path]",
    "Play the game of lab02 on your own functions",
    (command) =>
      command
        .positional("path", {
          type: "string",
          describe: "A file or folder (default: this folder in a kit, else the model solution)",
        })
        .options({
          rows: {
            type: "string",
            requiresArg: true,
            coerce: wholeNumber("rows", 1, 100),
            describe: "Rows on the board (default: 4)",
          },
          "max-tokens": {
            type: "string",
            requiresArg: true,
            coerce: wholeNumber("max-tokens", 1, 100),
            describe: "The most tokens in a row (default: 3)",
          },
          computer: { type: "boolean", describe: "Play first against a perfect opponent" },
          python: pythonOption,
          sandbox: sandboxOption,
          config: configOption,
        })
        .example("$0 play nim.ts", "Two players at one keyboard")
        .example("$0 play nim.py --rows 6 --computer", "Six rows, against the computer")
        .epilogue(
          "Exits with 0 when the game or the input ends, 1 if the code fails, and 2 if it could not be run.",
        ),
    async (flags) => {
      process.exitCode = await (await import("./run.ts")).play(flags);
    },
  );
}
