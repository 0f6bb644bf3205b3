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

test("a new lab from a test file has its helpers, and names the tests that it skips", async () => {
  const cwd = folderWith({
    "week3.spec.ts": `import { twice } from "../src/maths";
import { CASES } from "./cases";
test.each(CASES)("twice %i", (n) => expect(twice(n)).toBe(n + n));
xit("halves", () => {});`,
    "cases.ts": "export const CASES = [1, 2];",
    "model.ts": "export const twice = (n: number) => 2 * n;",
    "ada/maths.js": "exports.twice = (n) => n + n;",
    "ada/week3.spec.ts": "throw new Error('not this copy');",
  });
  const refused = await nimgrade(["check", "ada", "-a", "./week3.spec.ts"], { cwd });
  expect(refused.stdout + refused.stderr).toContain("week3.spec.ts is a test file");
  const made = await nimgrade(["new", "lab", "--from", "week3.spec.ts", "--reference", "model.ts"], { cwd });
  expect(made.stdout + made.stderr).toMatch(/passes its 2 tests.*skips 1 test.*halves/s);
  expect((await nimgrade(["check", "ada", "-a", "./lab"], { cwd })).stdout).toContain("10/10");
});

test("new --from says what to change in tests that import the solution from a package", async () => {
  const cwd = folderWith({ "src/lab.py": "one = 1\n", "test_lab.py": "from src.lab import one\n" });
  const { stderr } = await nimgrade(["new", "made", "--from", "test_lab.py", "--reference", "src/lab.py"], {
    cwd,
  });
  expect(stderr).toContain("Write lab wherever it has src.lab.");
});
