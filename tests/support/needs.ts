import { execaSync } from "execa";
import type { TestContext } from "vitest";

function works(file: string, ...args: string[]): boolean {
  return !execaSync(file, args, { reject: false, stdin: "ignore" }).failed;
}

function once<T>(find: () => T): () => T {
  let found: { value: T } | undefined;
  return () => {
    found ??= { value: find() };
    return found.value;
  };
}

/** `.ci/run` names several interpreters, to cover old and new releases of Python and networkx. */
const candidates = [...(process.env.NIMGRADE_TEST_PYTHONS?.split(":") ?? []), "/usr/bin/python3", "python3"];

export const pythons = once(() =>
  [...new Set(candidates)].filter((python) =>
    works(python, "-c", "import sys; assert sys.version_info >= (3, 9)"),
  ),
);
export const pythonsWithNetworkx = once(() =>
  pythons().filter((python) => works(python, "-c", "import networkx")),
);

/** What a test may need of the machine. Each gives the program to run, if it is there. */
const NEEDS = {
  python: () => pythons()[0],
  networkx: () => pythonsWithNetworkx()[0],
  bubblewrap: once(() =>
    works("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true") ? "bwrap" : undefined,
  ),
  chromium: once(() => execaSync("sh", ["-c", "command -v chromium"], { reject: false }).stdout || undefined),
  git: once(() => (works("git", "--version") ? "git" : undefined)),
  actionlint: once(() => (works("actionlint", "-version") ? "actionlint" : undefined)),
  root: () => (process.getuid?.() === 0 ? "root" : undefined),
};

/** Skips the test, with the reason, where something is missing. In CI that is a failure. */
export function need(context: Pick<TestContext, "skip">, what: keyof typeof NEEDS): string {
  const found = NEEDS[what]();
  if (found !== undefined) return found;
  if (process.env.NIMGRADE_NO_SKIPS) throw new Error(`${what} is needed, and no test may be skipped`);
  return context.skip(`needs ${what}`);
}
