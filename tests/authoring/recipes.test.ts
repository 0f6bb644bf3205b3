import { expect, test } from "vitest";
import { folderWith, nimgrade } from "../support/cli.ts";
import { follow } from "../support/docs.ts";

test("the recipes work as they are written", async () => {
  const cwd = folderWith();
  const shell = async (command: string) => {
    const { exitCode, stdout, stderr } = await nimgrade(command.trim().split(" ").slice(1), { cwd });
    return { exitCode, all: (stdout + stderr).trimEnd() };
  };
  expect(await follow("docs/recipes.md", cwd, shell)).toBeGreaterThanOrEqual(5);
});

test.for(
  ["functions", "program", "class"].flatMap((kind) => ["python", "typescript"].map((it) => [kind, it])),
)("a new lab of the kind %s in %s passes verify", async ([kind, language]) => {
  const cwd = folderWith();
  await nimgrade(["new", "lab", "--kind", kind, "--language", language], { cwd });
  const { stdout, stderr } = await nimgrade(["verify", "-a", "./lab"], { cwd });
  expect(stdout + stderr).toMatch(/[45] submissions: [45] as expected, 0 different, 0 skipped/);
});
