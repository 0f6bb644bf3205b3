import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openGrader } from "../grader.ts";
import { failedChecks, MOST_TRACE_STEPS } from "../model/report.ts";
import { resolveSettings } from "../model/settings.ts";
import { formatNamed, REPORT_FORMATS } from "../reporters/formats.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { gradeSource } from "./grade.ts";

const drills = await openGrader(
  resolveSettings({ assignment: packagePath("fixtures/hints/assignment.ts"), limits: { callMs: 300 } }),
);
const activity = await openGrader(resolveSettings({ assignment: "activity8" }));
const lab = await openGrader(resolveSettings({ assignment: "lab02" }));
const read = (path: string): string => readFileSync(packagePath(path), "utf8");

function graded(grader, file: string, code: string) {
  return gradeSource(grader, { kind: "memory", files: new Map([[file, Buffer.from(code)]]), entry: file });
}

/** The failures of the functions that the code has. */
async function failuresOf(grader, file: string, code: string) {
  const failures = failedChecks(await graded(grader, file, code)).map(({ failure }) => failure);
  return failures.filter(({ kind }) => kind !== "missing-export");
}

const GRAPH = `G = {}
for player in (1, 2):
    for marks in range(11):
        state = f"p{player}-{marks}"
        G[state] = []
        if marks >= 1:
            G[state].append(f"p{3 - player}-{marks - 1}")
        if marks >= 2:
            G[state].append(f"p{3 - player}-{marks - 2}")
`;
const WALK = `import random
def generateGamePath():
    path = ["p1-10"]
    while G[path[-1]]:
        state = random.choice(G[path[-1]])
        path.append(state)
    return path
`;

test.for([
  [
    "the return that was taken",
    "drills.py",
    "def even(n):\n  if n[0] > 1:\n    return False\n  return True",
    "return False",
  ],
  [
    "the one test that failed",
    "drills.py",
    "def even(n):\n  if n[0] == 1:\n    return True\n  return False",
    "if n[0] == 1:",
  ],
  [
    "the last change of a result",
    "drills.py",
    "def total(n):\n  t = 1\n  for x in n:\n    t *= x\n  return t",
    "t *= x",
  ],
  [
    "what put the wrong item in",
    "drills.js",
    "export function ordered(n) {\n  const r = [];\n  for (const x of n) {\n    r.push(x * 2);\n  }\n  return r;\n}",
    "r.push(x * 2);",
  ],
  [
    "a loop without turns",
    "drills.py",
    "def total(n):\n  t = 0\n  for x in n[1:]:\n    t += x\n  return t",
    "for x in n[1:]:",
  ],
  [
    "the print of the wrong character",
    "drills.ts",
    'export function show(n: number[]) {\n  process.stdout.write("1:");\n  process.stdout.write("_");\n  console.log(n[0]);\n}',
    'process.stdout.write("_");',
  ],
  [
    "what built the printed text",
    "drills.py",
    'def show(n):\n  s = "1"\n  s += ";"\n  s += f" {n[0]}"\n  print(s)',
    's += ";"',
  ],
  [
    "the loop that never ends",
    "drills.js",
    "export function total(n) {\n  while (n[0] > 0) {\n    for (let i = 0; i < 2; i++) {\n      n.at(i);\n    }\n  }\n}",
    "while (n[0] > 0) {",
  ],
  [
    "what added a wrong move",
    "nim.py",
    GRAPH.replace("3 - player}-{marks - 2", "player}-{marks - 2"),
    'G[state].append(f"p{player}-{marks - 2}")',
  ],
  ["the test that passed a move over", "nim.py", GRAPH.replace("marks >= 2", "marks > 2"), "if marks > 2:"],
  ["the loop that stops short", "nim.py", GRAPH.replace("range(11)", "range(10)"), "for marks in range(10):"],
  [
    "the test that kept the last states out",
    "nim.py",
    GRAPH.replace("range(11)", "range(10, 0, -1)").replace(">= 1", "> 1").replace(">= 2", "> 2"),
    "if marks > 2:",
  ],
  ["what emptied the graph", "nim.py", `${GRAPH}G.clear()`, "G.clear()"],
  [
    "what made an illegal move",
    "nim.py",
    GRAPH + WALK.replace("G[path[-1]])", "list(G))"),
    "state = random.choice(list(G))",
  ],
  [
    "the test that ended a game early",
    "nim.py",
    GRAPH + WALK.replace("G[path[-1]]:", "len(path) < 3:"),
    "while len(path) < 3:",
  ],
])("a failure points at %s", async ([, file, code, line]) => {
  const [failure, ...others] = await failuresOf(file.startsWith("nim") ? activity : drills, file, code);
  expect(code.split("\n")[failure.location.line - 1].trim()).toBe(line);
  expect(failure.frame).toContain(line);
  expect(failure.trace.map((step) => step.code)).toContain(line);
  expect(others).toEqual([]);
});

test("in a graph that is written out, the entry at fault is marked", async () => {
  const code = 'G = {\n  "p1-10": ["p2-9", "p2-8"],\n  "p2-9": ["p1-8", "p1_7"],\n}';
  expect((await failuresOf(activity, "nim.py", code))[0].location.line).toBe(3);
});

test("a trace tells variables, branches and the result in the student's syntax", async () => {
  const code = "def even(n):\n  rest = n[0] % 2\n  if rest == 0:\n    return False  # Oops.\n  return True";
  const [{ trace }] = await failuresOf(drills, "drills.py", code);
  expect(trace.map(({ code, effect }) => [code, effect])).toEqual([
    ["def even(n):", "n = [2]"],
    ["rest = n[0] % 2", "rest = 0"],
    ["if rest == 0:", "True"],
    ["return False", "returns False"],
  ]);
});

test("a long loop is folded around the turn that matters", async () => {
  const code =
    "def total(n):\n  t = sum(n)\n  for i in range(90):\n    if i == 41:\n      t += 1\n  return t";
  const [{ trace }] = await failuresOf(drills, "drills.py", code);
  expect(trace.length).toBeLessThanOrEqual(MOST_TRACE_STEPS);
  expect(trace.map(({ effect }) => effect)).toEqual(expect.arrayContaining(["i = 41", "t = 3", "returns 3"]));
  expect(trace.at(-1).folded).toBeGreaterThan(90);
});

test("a call that fails only after another names that one", async () => {
  const code = "let sum = 0;\nexport function total(n) {\n  for (const x of n) sum += x;\n  return sum;\n}";
  const [failure] = await failuresOf(drills, "drills.js", code);
  expect(failure).toMatchObject({ after: "total([2])", call: "total([2, 3])", actual: "7" });
  expect(failure.message).toContain("after an earlier call");
});

test("the earlier call that is named is the cause, and not just the one before", async () => {
  const code = read("reference/lab02/nim.py").replace(
    /return (1 <= int\(takes\).*)/,
    "return SEEN.setdefault((len(game_state), row, takes), $1)\nSEEN = {}",
  );
  const [failure] = await failuresOf(lab, "nim.py", code);
  expect(failure).toMatchObject({
    after: 'is_valid_move([1], "1", "1")',
    call: 'is_valid_move([0], "1", "1")',
    hintId: "kept-between-calls",
  });
});

test.for([
  [
    "keeps its start outside the function",
    WALK.replace('["p1-10"]', "[starts.pop()]\n    starts.append('p2-9')"),
    true,
  ],
  [
    "goes wrong by chance alone",
    WALK.replace('["p1-10"]', '[random.choice(["p1-10"] * 3 + ["p2-9"] * 2)]'),
    false,
  ],
])("a game that %s is told whether an earlier one is the cause", async ([, walk, isKept]) => {
  for (const seed of [1, 2, 3, 4]) {
    const grader = await openGrader(resolveSettings({ assignment: "activity8", seed }));
    const [failure] = await failuresOf(grader, "nim.py", `${GRAPH}starts = ["p1-10"]\n${walk}`);
    expect([failure.kind, failure.hintId === "kept-between-calls"]).toEqual(["wrong-path", isKept]);
  }
});

test("a game that eats the graph is shown doing so", async () => {
  const [failure] = await failuresOf(
    activity,
    "nim.py",
    GRAPH + WALK.replace("random.choice(G[path[-1]])", "G[path[-1]].pop()"),
  );
  expect([failure.after, failure.trace.at(-1).effect]).toEqual([
    "generateGamePath()",
    'G loses "p1-10" -> "p2-8"',
  ]);
});

test.for([
  [
    "a helper that several functions use",
    drills,
    "drills.py",
    "def tidy(n):\n  return lst(n)\ndef total(n):\n  return sum(tidy(n))\ndef ordered(n):\n  return sorted(tidy(n))",
  ],
  [
    "a function that another builds on",
    drills,
    "drills.py",
    "def total(n):\n  return sum(n) + 1\ndef even(n):\n  return all(total([x]) % 2 == 0 for x in n)",
  ],
  [
    "a graph in which the games get lost",
    activity,
    "nim.py",
    GRAPH.replace("range(11)", "range(1, 11)").replace("marks >= 2", "marks > 2") + WALK,
  ],
])("%s gives one failure", async ([, grader, file, code]) => {
  expect((await failuresOf(grader, file, code)).length).toBe(1);
});

test("an error while the graph is filled is named, and a later one is not", async () => {
  const [early] = await failuresOf(activity, "nim.py", WALK + GRAPH.replace("marks >= 2", "mraks >= 2"));
  const [late] = await failuresOf(
    activity,
    "nim.py",
    `${WALK}${GRAPH.replace("marks >= 2", "marks > 2")}1 / 0`,
  );
  expect([early.hintId, late.hintId]).toEqual(["misspelt-variable", "no-last-move"]);
});

/** The grader, with its traced sessions counted and made by `open`. */
function watched(open = lab.host.openSession) {
  const traced = [];
  const openSession = (job, settings) => {
    if (job.traced) traced.push(job);
    return (job.traced ? open : lab.host.openSession)(job, settings);
  };
  return { traced, grader: { ...lab, host: { ...lab.host, openSession } } };
}

test("passing work is never traced", async () => {
  const { traced, grader } = watched();
  expect([(await graded(grader, "nim.ts", read("reference/lab02/nim.ts"))).score, traced]).toEqual([10, []]);
});

test("a report stands without its trace when recording fails", async () => {
  const { traced, grader } = watched(() => Promise.reject(new Error("no recording")));
  const report = await graded(grader, "nim.ts", read("fixtures/lab02/wrong/no-cap/nim.ts"));
  const [{ failure }] = failedChecks(report);
  expect([traced.length, report.score, failure.hintId, failure.trace]).toEqual([
    1,
    0,
    "wrong-cap",
    undefined,
  ]);
});

test.for(Object.keys(REPORT_FORMATS))("the format %s shows the trace", async (name) => {
  const report = await graded(lab, "nim.ts", read("fixtures/lab02/wrong/update-changes-input/nim.ts"));
  const variables = { CLASSROOM: "c", ASSIGNMENT: "a", OWNER: "o", USERNAME: "u", SUBMISSION_TAG: "t" };
  expect(formatNamed(name).render(report, { variables, now: new Date(0) })).toContain("after = [0]");
});
