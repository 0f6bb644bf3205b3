import type { Argv } from "yargs";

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
            default: "functions" as const,
            describe: "What students write",
          },
          language: {
            requiresArg: true,
            choices: ["python", "typescript"] as const,
            default: "python" as const,
            describe: "The language of its reference, starter and fixtures",
          },
        })
        .example("$0 new lab03", "A small Python lab, to change into yours"),
    async (flags) => (await import("./run.ts")).makeNew(flags),
  );
}
