import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import type { TestContext } from "vitest";
import { folderWith } from "../support/cli.ts";
import { need } from "../support/needs.ts";

/** A repository whose origin is a local bare one. Neither sees the machine's git settings. */
export async function repository(context: TestContext) {
  need(context, "git");
  const identity = "[user]\nname = Pat Example\nemail = pat@example.invalid\n[init]\ndefaultBranch = main\n";
  const home = folderWith({ gitconfig: identity });
  const [root, origin] = [join(home, "my work"), join(home, "origin.git")];
  const env = { GIT_CONFIG_GLOBAL: join(home, "gitconfig"), GIT_CONFIG_NOSYSTEM: "1", NO_COLOR: "1" };
  const git = (...args: string[]) => execa("git", args, { cwd: root, env });
  mkdirSync(root);
  await git("init");
  await git("init", "--bare", origin);
  await git("remote", "add", "origin", origin);
  const write = (path: string, text: string, mode = 0o644) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode });
  };
  return {
    home,
    root,
    origin,
    env,
    git,
    write,
    async commit(files: Record<string, string> = {}) {
      for (const [path, text] of Object.entries(files)) write(path, text);
      await git("add", "--all");
      await git("commit", "--allow-empty", "--message", "Work");
    },
    /** `said` is the output with its lines joined. */
    async push(args = ["main"], options: { cwd?: string; env?: object } = {}) {
      const { exitCode, all } = await execa("git", ["push", "origin", ...args], {
        cwd: options.cwd ?? root,
        env: { ...env, ...options.env },
        reject: false,
        all: true,
      });
      return { went: exitCode === 0, said: all.replace(/\s+/g, " ") };
    },
  };
}
