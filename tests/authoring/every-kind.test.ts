// One lab that uses every kind of check gives the same report wherever it is graded.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { choose } from "../page/support.ts";
import { layOut } from "../platforms/layout.ts";
import { pointsIn } from "../platforms/schemas.ts";
import { openPage } from "../support/browser.ts";
import { check, edited, folderWith, nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const SHOP = `import random, sys
from prices import price
class Till:
    def __init__(self):
        self.sum = 0
    def ring(self, item):
        self.sum += price(item)
def coupon():
    return random.randint(1, 3)
def triangle(n):
    return n * (n + 1) // 2
def count(items):
    return 1 + count(items[1:]) if items else 0
def save(path, text):
    with open(path, "w") as file:
        file.write(text)
if __name__ == "__main__":
    print("Total:", price(sys.argv[1]) * int(input("How many? ")))
`;
const PRICES = `def price(item):
    if item not in open("stock.txt").read().split():
        raise ValueError("unknown item")
    return len(item)
`;
const RIGHT = { "shop.py": SHOP, "prices.py": PRICES };

/** For each check: the mistake that fails it, and the line that is blamed. */
const MISTAKES = {
  "program.sells": ['"Total:"', '"Sum:"', "shop.py:18"],
  "snippets.rings": ["self.sum +=", "self.sum =", "shop.py:7"],
  "coupon.draws": ["randint(1, 3)", "randint(0, 3)", "shop.py:9"],
  "triangle.is-quick": ["n * (n + 1) // 2", "sum(i for i in range(n + 1))", "shop.py:10"],
  "count.recurs": ["1 + count(items[1:]) if items else 0", "len(items)", "shop.py:12"],
  "save.writes": ["write(text)", "write(path)", "shop.py:16"],
  "price.refuses": ["unknown item", "no such item", "prices.py:3"],
};
const UNTRACED = ["triangle.is-quick", "count.recurs"];
const WRONG = { ...RIGHT };
for (const [part, mistake, place] of Object.values(MISTAKES)) {
  const [file] = place.split(":");
  WRONG[file] = edited(WRONG[file], part, mistake);
}

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const LAB = folderWith({
  "assignment.ts": `import { calls, defineAssignment, inFile, program, restrict, snippet } from "nimgrade";
    export default defineAssignment({
      id: "shop", title: "A shop", file: "shop", reference: "./model/shop.py", provided: ["./stock.txt"],
      checks: [
        program("sells", [{ args: ["tea"], input: [2] }]),
        snippet("rings", "till = Till(); till.ring('tea'); till.ring('cake'); till.sum"),
        calls("coupon", "draws", [[]], { repeat: 100, accept: (n) => n >= 1 && n <= 3 }),
        calls("triangle", "is quick", [[5000]], { work: 20 }),
        restrict("count", { require: ["recursion"], id: "recurs" }),
        calls("save", "writes", [["a.txt", "hi"]], { files: {} }),
        inFile("prices", [calls("price", "refuses", [["hat"]], { throws: { message: true } })]),
      ],
    });`,
  "stock.txt": "tea cake\n",
  ...under("model", RIGHT),
  ...under("starter", { "shop.py": "", "prices.py": "" }),
  ...under("fixtures/right/ada", RIGHT),
  ...under("fixtures/wrong/bo", WRONG),
});
const WORKS = [join(LAB, "fixtures/right/ada"), join(LAB, "fixtures/wrong/bo")];

function expectVerdicts([right, wrong]) {
  expect([right.score, wrong.score]).toEqual([10, 0]);
  const found = failedChecks(wrong).map(({ id, failure: { location, trace } }) => [
    id,
    `${location?.file}:${location?.line}`,
    trace?.length > 0,
  ]);
  expect(found).toEqual(Object.entries(MISTAKES).map(([id, it]) => [id, it[2], !UNTRACED.includes(id)]));
}

async function inTurn(grade: (work: string) => Promise<unknown>) {
  return [await grade(WORKS[0]), await grade(WORKS[1])];
}

test("in verify and check", async () => {
  const { stdout, stderr } = await nimgrade(["verify", "-a", LAB]);
  expect(stdout + stderr).toContain("4 as expected, 0 different, 0 skipped");
  expectVerdicts(await inTurn((work) => check(work, ["-a", LAB])));
});

test("in the machine's Python", async (context) => {
  const python = need(context, "python");
  expectVerdicts(await inTurn((work) => check(work, ["-a", LAB, "--python", python])));
});

test("in batch", async () => {
  const cwd = folderWith({ ...under("class/ada", RIGHT), ...under("class/bo", WRONG) });
  await nimgrade(["batch", "class", "-a", LAB, "--out", "out"], { cwd });
  expectVerdicts(
    ["ada", "bo"].map((it) => JSON.parse(readFileSync(`${cwd}/out/reports/${it}.json`, "utf8"))),
  );
});

test("in a kit, and its page", async (context) => {
  const cwd = folderWith();
  expect(await nimgrade(["kit", LAB, "--out", cwd])).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(cwd, "stock.txt"), "utf8")).toBe("tea cake\n");
  const env = { npm_config_offline: "true", npm_config_cache: folderWith() };
  await execa("npm", ["install", "--ignore-scripts"], { cwd, env });
  const tested = async (work: string) => {
    cpSync(work, cwd, { recursive: true });
    const args = ["test", "--silent", "--", "--format", "json"];
    return JSON.parse((await execa("npm", args, { cwd, env, reject: false })).stdout);
  };
  expectVerdicts(await inTurn(tested));
  const page = await openPage(context, join(cwd, "check.html"));
  expectVerdicts(await inTurn((work) => choose(page, work)));
});

test("in a bundle", async (context) => {
  const resultOf = async (files) =>
    (await (await layOut(context, "prairielearn", files, ["-a", LAB])).enter()).json;
  const [right, wrong] = [await resultOf(RIGHT), await resultOf(WRONG)];
  expect([right, wrong].map((it) => pointsIn("prairielearn", it))).toEqual([10, 0]);
  for (const [, , place] of Object.values(MISTAKES)) expect(wrong).toContain(place);
});
