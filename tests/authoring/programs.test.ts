// `program`, `snippet`, provided files and several files, at their edges.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { failedChecks } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { folderWith, nimgrade } from "../support/cli.ts";
import { assignmentWith, scoresOf } from "./support.ts";

/** For each folder of work, 10 or the message of its first failure. */
async function verdictsOf(assignment: string, works: Record<string, string>[]) {
  const grader = await openGrader(resolveSettings({ assignment }));
  const verdicts = [];
  for (const work of works) {
    const files = new Map(Object.entries(work).map(([name, text]) => [name, Buffer.from(text)]));
    const report = await gradeSource(grader, { kind: "memory", files });
    verdicts.push(report.score || (report.error ?? failedChecks(report)[0].failure).message);
  }
  return verdicts;
}

const notebook = (...cells: string[]) =>
  JSON.stringify({
    nbformat: 4,
    metadata: {},
    cells: cells.map((source) => ({ cell_type: "code", source })),
  });

test("a program may be handed in under another name, as a notebook, or in the other language", async () => {
  const half = 'print("Half:", int(input("N: ")) / 2)';
  const lab = assignmentWith('program("halves", [{ input: [6] }, { input: [5] }])', { "solution.py": half });
  const works = [
    { "My Lab (2).py": half },
    { "main.py": "import helper", "helper.py": half },
    { "own.ipynb": notebook("n = int(input())\nn", 'print("Half:", n / 2)') },
    { "own.js": 'console.log("Half:", prompt("N?") / 2);' },
    { "own.py": half.replace("/", "//") },
  ];
  expect(await verdictsOf(lab, works)).toEqual([10, 10, 10, 10, 'The output has "3" in place of "3.0".']);
});

test("a program may ask until the input ends", async () => {
  const lab = assignmentWith('program("counts", [{ input: ["a", "b"] }, {}])', {
    "solution.py": "import sys\nprint(len(sys.stdin.readlines()))",
  });
  const python = 'n = 0\ntry:\n    while input("Item: "): n += 1\nexcept EOFError: print(n)';
  const script = `const rl = require("readline").createInterface(process.stdin, process.stdout);
    let n = 0; rl.prompt(); rl.on("line", () => { n++; rl.prompt(); }).on("close", () => console.log(n));`;
  const asking = script.replace(
    /rl.prompt\(\); rl.on.*\}\)/,
    'const ask = () => rl.question("? ", () => ask(n++)); ask(); rl',
  );
  const works: Record<string, string>[] = [{ "own.py": python }, { "own.js": script }, { "own.js": asking }];
  expect(await verdictsOf(lab, works)).toEqual([10, 10, 10]);
});

test("a script may end on an open question only where the reference reads to the end", async () => {
  const checks = 'program("echoes", [{ input: ["a"] }])';
  const script = `import readline from "readline"; const rl = readline.createInterface(process.stdin, process.stdout);
    export const ask = () => rl.question("? ", (line) => ask(console.log(line))); ask();`;
  const toEnd = 'try:\n    while True: print(input("Item: "))\nexcept EOFError: print()';
  const [open, closed] = [toEnd, "print(input())"].map((solution) =>
    assignmentWith(checks, { "solution.py": solution }),
  );
  expect(await verdictsOf(open, [{ "own.js": script }])).toEqual([10]);
  expect(await verdictsOf(closed, [{ "own.js": script }])).toEqual([expect.stringContaining("more input")]);
});

test("a program may take its chunks of input as from a pipe, or as from a terminal", async () => {
  const lab = assignmentWith('program("adds", [{ input: [1, 2] }])', {
    "solution.py": "print(int(input()) + int(input()))",
  });
  const piped = "const [a, b] = String(chunk).split(/\\s+/); console.log(+a + +b);";
  const typed = 'all.push(+String(chunk).split("\\n")[0]); if (all[1]) console.log(all[0] + all[1]);';
  const works = [piped, typed, piped.replace("+a", "a")].map((body) => ({
    "own.js": `const all = []; process.stdin.on("data", (chunk) => { ${body} });`,
  }));
  expect(await verdictsOf(lab, works)).toEqual([10, 10, expect.stringContaining("The output")]);
});

test("a program may fail in its own words, but not by accident", async () => {
  const works = [
    'print("Error!\\nUsage: own NAME")\nexit(2)',
    "import sys\nassert sys.argv[1:]",
    "[][0]",
    "exit()",
  ];
  const reference = 'import sys\nsys.exit("Give a name")';
  expect(await scoresOf('program("fails", [{}])', reference, works)).toEqual([10, 10, 0, 0]);
});

test.for([
  ["program", 'program("logs", [{}])', "\nlog()"],
  ["calls", 'calls("log", "logs", [[]], { files: {} })', ""],
  ["snippet", 'snippet("logs", { python: "log()", script: "log()" }, { files: {} })', ""],
])("for %s, a file left from the student's own run neither harms nor helps", async ([, checks, start]) => {
  const python = `def log():\n    with open("log.txt", "a") as file: file.write("hi")${start}`;
  const script = `import fs from "fs"; export const log = () => fs.appendFileSync("log.txt", "hi");${start}`;
  const works = [{ "own.py": python }, { "own.js": script }, { "own.py": "def log(): pass" }];
  const lab = assignmentWith(checks, { "solution.py": python });
  const stale = works.map((work) => ({ ...work, "log.txt": "hi" }));
  expect(await verdictsOf(lab, stale)).toEqual([10, 10, "There is no file log.txt afterwards."]);
});

test("a snippet judges objects by behaviour wherever they lie, and finds a function in either style", async () => {
  const pet = (field: string, name: string) =>
    `class Pet:\n    def __init__(self): self.${field} = 1\n    def feed(self): return None\ndef ${name}(): return {"best": Pet(), "name": "all_pets"}`;
  const checks = `snippet("works", "Pet().feed(); all_pets(); all_pets()['name'] == 'all_pets'")`;
  const right = [pet("_b", "allPets"), pet("a", "all_pets").replace("None", "self")];
  const wrong = pet("a", "all_pets").replace(": Pet()", ": 'Pet'");
  expect(await scoresOf(checks, pet("a", "all_pets"), [...right, wrong])).toEqual([10, 10, 0]);
});

test("in a snippet, silence counts only for a method that can print", async () => {
  const shop = (fill: string, when: string) =>
    `class Shop:\n    def fill(self): self.left = 1${fill}\n    def say(self): print("Sold out")\n    def sell(self):\n        self.left -= 1\n        if ${when}: self.say()`;
  const checks = 'snippet("sells", "shop = Shop(); shop.fill(); shop.sell(); shop.sell()")';
  const works = [shop("; print('debug')", "self.left < 0"), shop("", "True")];
  expect(await scoresOf(checks, shop("", "self.left < 0"), works)).toEqual([10, 0]);
});

test("a snippet may not spoil a file that the reference leaves alone", async () => {
  const reader = 'def first(): return open("a.txt").read(1)';
  const spoiler = 'def first():\n    open("a.txt", "a").write("!")\n    return open("a.txt").read(1)';
  const checks = 'snippet("reads", "first()", { files: { "a.txt": "ab" } })';
  expect(await scoresOf(checks, reader, [reader, spoiler])).toEqual([10, 0]);
});

test("a random result must vary, and reach what the reference often gives", async () => {
  const checks = 'calls("roll", "rolls", [[]], { repeat: 300, accept: (n) => n >= 1 && n <= 6 })';
  const roll = (code: string) => ({ "own.py": `from random import *\ndef roll(): return ${code}` });
  const lab = assignmentWith(checks, { "solution.py": roll("randint(1, 6)")["own.py"] });
  expect(await verdictsOf(lab, ["1.0 + randrange(6)", "randrange(1, 6)", "4"].map(roll))).toEqual([
    10,
    "In 300 calls, the result was never 6, which should come up often.",
    "The result should be random, but 300 calls all returned the same.",
  ]);
});

const TOOLS = "def shout(text): return text.upper()";
const HELLO = "from tools import shout\ndef hello(name): return shout(name)";
const GREETS = 'calls("hello", "greets", [["a"]])';

test("verify asks for a helper to be provided, which then replaces a student's copy", async () => {
  const files = { "solution.py": HELLO, "tools.py": TOOLS, "starter/tools.py": TOOLS, "starter/own.py": "" };
  const refused = await nimgrade(["verify", "-a", assignmentWith(GREETS, files)]);
  expect([refused.exitCode, refused.stderr]).toEqual([
    2,
    expect.stringContaining('provided: ["./tools.py"]'),
  ]);
  const lab = assignmentWith(GREETS, files, 'provided: ["./tools.py"],');
  expect(await nimgrade(["verify", "-a", lab])).toMatchObject({ exitCode: 0 });
  const leaning = { "own.py": "from tools import hello", "tools.py": "def hello(name): return name.upper()" };
  const works = [{ "own.py": HELLO }, { "src/own.py": HELLO, "src/tools.py": "shout = str" }, leaning];
  expect(await verdictsOf(lab, works)).toEqual([10, 10, expect.stringContaining("hello")]);
});

test("verify tells a list of names from several files, which inFile asks for", async () => {
  const models = { "ref/own.py": HELLO, "ref/tools.py": TOOLS };
  const listed = folderWith({ ...models, "ref/both.py": "from own import *\nfrom tools import *" });
  writeFileSync(
    join(listed, "assignment.ts"),
    `import { calls, defineAssignment } from "nimgrade";
    export default defineAssignment({ id: "a", title: "A", file: ["own", "tools"], reference: "./ref/both.py", checks: [${GREETS}] });`,
  );
  expect((await nimgrade(["verify", "-a", listed])).stderr).toMatch(/keep file: "own".*inFile\("tools"/);
  const lab = assignmentWith(`${GREETS}, inFile("tools", [calls("shout", "shouts", [["b"]])])`, models);
  expect(await nimgrade(["verify", "-a", dirname(lab)])).toMatchObject({ exitCode: 0 });
  const whole = `${TOOLS}\ndef hello(name): return shout(name)`;
  const works = [
    { "own.py": HELLO, "tools.py": TOOLS },
    { "lab 3.py": HELLO, "tools.py": TOOLS },
    { "own.ipynb": notebook(HELLO), "tools.py": TOOLS },
    { "own.py": HELLO, "tools (1).py": TOOLS },
    { "own.py": HELLO, "Tools.py": TOOLS },
    { "own.py": HELLO, "tool.py": TOOLS },
    { "own.py": HELLO },
    { "own.py": whole },
  ];
  const missing = "The assignment also asks for a file tools.py, in the same folder.";
  expect(await verdictsOf(lab, works)).toEqual([10, 10, 10, 10, 10, missing, missing, missing]);
});

test.for([
  ['program("runs", [{ inputs: [1] }])', "print(1)", /inputs".*"input"/],
  ['program("runs", [{}], { spacing: "loose" })', "print(1)", /spacing/],
  ['program("runs", [])', "print(1)", /has no cases/],
  ['program("runs", [{ input: ["a\\nb"] }])', "print(input())", /line/],
  ['program("runs", [{ files: { "../a": "" } }])', "print(1)", /\.\.\/a/],
  ['program("runs", [{ input: [1] }])', 'input("A: "); input("B: ")', /asks for more than 1 line: "B: "/],
  ['program("runs", [{}])', "1 / 0", /ZeroDivisionError.*exit with a status/s],
  ['program("runs", [{ input: [1] }])', 'input("A: ")', /an empty program would pass/],
  ['program("runs", [{}])', "import random\nprint(random.random())", /varies/],
  ['snippet("works", "f(")', "def f(): return 1", /syntax error/],
  ['snippet("works", "g()")', "def f(): return 1", /NameError/],
  ['snippet("works", "x = f()")', "def f(): return 1", /none of its statements/],
  ['snippet("works", "f()")', "def f(): yield 1", /make a list of it/],
  ['snippet("works", { script: "f()" })', "def f(): return 1", /no code for the reference's language/],
  ['snippet("works", { python: "f()", script: "f(); f()" })', "def f(): return 1", /as many statements/],
  ['calls("A", "works", [[]])', "class A: pass", /Check it with snippet/],
  ['inFile("more.py", [calls("f", "works", [[]])])', "def f(): return 1", /without its extension/],
  ['inFile("more", [calls("f", "works", [[]])])', "def f(): return 1", /more\.py/],
  ['calls("f", "works", [[]])', "def f(): return 1", /no file \.\/gone\.txt/, 'provided: ["./gone.txt"],'],
  ['calls("f", "works", [[]])', "def f(): return 1", /is a solution/, 'provided: ["./solution.py"],'],
])("%s is refused with %j", async ([checks, reference, says, more]) => {
  expect(await scoresOf(checks, reference, [reference], more)).toEqual([expect.stringMatching(says)]);
});
