import type { Argv } from "yargs";
import { configOption, pythonOption, sandboxOption, seedOption, wholeNumber } from "../options.ts";

export function addSimulate(cli: Argv): Argv {
  return cli.command(
    "simulate [path]",
    "Learn the best moves of activity8 from your random games",
    (command) =>
      command
        .positional("path", {
          type: "string",
          describe: "A file or folder (default: this folder, or the model solution if it holds no work)",
        })
        .options({
          out: {
            type: "string",
            requiresArg: true,
            demandOption: true,
            describe: "The folder for graph.json and index.html",
          },
          games: {
            type: "string",
            requiresArg: true,
            coerce: wholeNumber("games", 1, 1_000_000_000),
            describe: "How many games to play (default: 100000)",
          },
          seed: { ...seedOption, describe: "Seed for the student's randomness" },
          python: pythonOption,
          sandbox: sandboxOption,
          config: configOption,
        })
        .example("$0 simulate nim.ts --out graph", "Then open graph/index.html")
        .example("$0 simulate --out few --games 50", "See what 50 games can teach")
        .epilogue("Exits with 1 if the code fails or plays an illegal game, and 2 if it could not be run."),
    async (flags) => {
      process.exitCode = await (await import("./run.ts")).simulate(flags);
    },
  );
}
