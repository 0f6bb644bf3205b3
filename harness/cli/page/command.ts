import type { Argv } from "yargs";
import { STARTER_LANGUAGES } from "../../model/language.ts";
import { configOption, seedOption } from "../options.ts";

export function addPage(cli: Argv): Argv {
  return cli.command(
    "page [assignment]",
    "Make a web page in which students check their work, with nothing to install",
    (command) =>
      command
        .positional("assignment", {
          type: "string",
          describe: "A built-in assignment, or the path of your own",
        })
        .options({
          out: { type: "string", requiresArg: true, demandOption: true, describe: "The HTML file to write" },
          language: {
            requiresArg: true,
            choices: STARTER_LANGUAGES,
            describe: "What the page checks. TypeScript includes JavaScript, and Python includes notebooks",
          },
          seed: { ...seedOption, describe: "The one seed that the page checks with" },
          config: configOption,
        })
        .example("$0 page lab02 --out check.html", "A page for TypeScript and JavaScript")
        .example("$0 page activity8 --out check.html --language python", "A page for Python and notebooks")
        .epilogue(
          "The page holds no solution. It takes the options, advice and limits of your config, but never its seed.",
        ),
    async (flags) => (await import("./run.ts")).page(flags),
  );
}
