import type { Argv } from "yargs";
import { configOption, sandboxOption } from "../options.ts";

const folder = { type: "string", default: ".", describe: "The folder that holds your work" } as const;

export function addHook(cli: Argv): Argv {
  return cli.command("hook", "Grade each commit before git pushes it", (hook) =>
    hook
      .command(
        "install [folder]",
        "Set up the pre-push hook, keeping one that is there",
        (command) =>
          command
            .positional("folder", folder)
            .option("if-possible", { type: "boolean", describe: "Succeed even where no hook can be set up" })
            .options({ sandbox: sandboxOption, config: configOption })
            .example("$0 hook install lab02", "Grade this folder of the repository"),
        async (flags) => (await import("./run.ts")).install(flags),
      )
      .command(
        ["uninstall [folder]", "remove"],
        "Remove it",
        (command) => command.positional("folder", folder).example("$0 hook uninstall", "Push without checks"),
        async (flags) => (await import("./run.ts")).uninstall(flags),
      )
      // What the installed script calls, with git's list of refs on standard input.
      .command(
        "run [folder]",
        false,
        (command) => command.positional("folder", folder),
        async (flags) => {
          process.exitCode = await (await import("./push.ts")).beforePush(flags);
        },
      )
      .demandCommand(1, "Say what to do: nimgrade hook install, or nimgrade hook uninstall")
      .example("$0 hook install", "From now on, a push that scores 0 is stopped")
      .example("git push --no-verify", "Push anyway"),
  );
}
