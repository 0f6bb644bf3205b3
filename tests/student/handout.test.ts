// What a kit, a page or a bundle must not give away, and what its README teaches.
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { unpacked } from "../page/support.ts";
import { edited, folderWith, nimgrade } from "../support/cli.ts";
import { gradeFiles, PY, TS, verdictOf } from "../support/submissions.ts";

const SOLUTION = 'def double(number):\n    """Doubles it."""\n    twice = number * 2\n    return twice\n';
const STARTER = "def double(number):\n    pass\n";
const MODULE = `import { calls, defineAssignment } from "nimgrade";
export default defineAssignment({ id: "lab", title: "Lab", file: "lab", reference: "solution.py", rules: "rules.md",
  checks: [calls("double", "doubles", [[2], [5]])] });`;

function labWith(files: object) {
  const usual = { "assignment.ts": MODULE, "solution.py": SOLUTION, "starter/lab.py": STARTER };
  return folderWith({ ...usual, "rules.md": "Write `def double(number):`.", ...files });
}

const kit = (cwd: string) => nimgrade(["kit", "./assignment.ts", "--out", "out"], { cwd });

test.for([
  ["a backup", { "starter/lab.py.bak": SOLUTION }, "lab.py.bak holds"],
  ["an older backup", { "starter/lab.py~": edited(SOLUTION, "* 2", "+ number") }, "lab.py~ passes"],
  ["a zip file", { "starter/old.zip": zipSync({ "a.py": strToU8(SOLUTION) }) }, "a.py in old.zip"],
  ["a starter that passes", { "starter/lab.py": "def double(n):\n    return n + n\n" }, "lab.py passes"],
  ["another language", { "starter/done.js": "export const double = (n) => n + n;" }, "done.js passes"],
  ["a comment", { "starter/lab.py": STARTER + SOLUTION.replace(/^/gm, "# ") }, "A comment"],
  ["the rules", { "rules.md": `Such as:\n\n${SOLUTION.replace(/^/gm, "    ")}` }, "the rules"],
])("a kit is refused when a solution is in %s", async ([, files, cause]) => {
  const cwd = labWith(files);
  const { stderr, exitCode } = await kit(cwd);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test.for([["kit"], ["page"], ["package", "classroom50", "-a"]])(
  "%s refuses a starter that is a link to the reference",
  async (command) => {
    const cwd = labWith({});
    rmSync(join(cwd, "starter/lab.py"));
    symlinkSync("../solution.py", join(cwd, "starter/lab.py"));
    const { stderr, exitCode } = await nimgrade([...command, "./assignment.ts", "--out", "out"], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("lab.py passes every check")]);
  },
);

test("a starter may be the solution with a fault to find", async () => {
  const starter = edited(SOLUTION, "    return", "    twice += 1\n    return");
  const cwd = labWith({ "starter/lab.py": starter });
  expect(await nimgrade(["page", "./assignment.ts", "--out", "out"], { cwd })).toMatchObject({ exitCode: 0 });
});

test("a module's comments are not handed out with its hints", async () => {
  const hinted = edited(MODULE, "[5]])", '[5]], { hints: [hint("any", "Is // the /* same */?")] })');
  const module = `// The trick: multiply.\n${edited(hinted, "calls, ", "calls, hint /* secretly */, ")}`;
  const cwd = labWith({ "assignment.ts": `${module}\n/* Or add it to itself. */` });
  await nimgrade(["page", "./assignment.ts", "--out", "check.html"], { cwd });
  const page = String(unpacked(join(cwd, "check.html")));
  expect(page).toContain("Is // the /* same */?");
  expect(page.match(/The trick: multiply|Or add it to itself/)?.[0]).toBeUndefined();
});

test("the grading seed goes into no kit and no page", async () => {
  const cwd = folderWith();
  const make = async (seed: number, ...args: string[]) => {
    writeFileSync(join(cwd, "nimgrade.config.json"), JSON.stringify({ assignment: "lab02", seed }));
    return nimgrade(args, { cwd });
  };
  const seedOf = (out: string) =>
    JSON.parse(readFileSync(join(cwd, out, "nimgrade.config.json"), "utf8")).seed;
  await make(987654321, "kit", "--out", "kit");
  await make(987654321, "page", "--out", "check.html");
  expect(seedOf("kit")).toBe(0);
  for (const page of ["check.html", "kit/check.html"])
    expect(String(unpacked(join(cwd, page)))).not.toContain("987654321");
  expect(await make(7, "page", "--out", "check.html", "--seed", "7")).toMatchObject({ exitCode: 2 });
  await make(0, "kit", "--out", "other");
  expect(seedOf("other")).toBe(1);
});

test("the code in a kit's README works, and it says what can be imported", async () => {
  const cwd = folderWith();
  await nimgrade(["kit", "lab02", "--out", "."], { cwd });
  const readme = readFileSync(join(cwd, "README.md"), "utf8");
  const [python, script, ...untried] = readme.match(/(?<=`)if [^`]+(?=`)/g) ?? [];
  expect(untried).toEqual([]);
  expect(verdictOf(await gradeFiles({ "nim.py": `${PY}\n${python}\n    input()\n` }))).toBe(10);
  expect(verdictOf(await gradeFiles({ "nim.ts": `${TS}\n${script} throw new Error("ran");` }))).toBe(10);
  const { scripts } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  expect(readme.match(/(?<=npm run )\w+/g)?.filter((name) => !(name in scripts))).toEqual([]);
  expect(readme).toContain("No npm package is there");
});
