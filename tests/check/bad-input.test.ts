import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { failedChecks, type Report } from "../../harness/model/report.ts";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { batch } from "../classroom/support.ts";
import { check, edited, failureKinds, folderWith } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { gradeFiles, inPythonUpdate, inUpdate, PY, TS } from "../support/submissions.ts";

const FAKE_REPORT = JSON.stringify({ schema: "nimgrade/report/1", status: "passed", score: 10 });
const BINARY = new Uint8Array([0x7f, 0x45, 0x4c, 0x46, 0, 0, 1, 2]);
const onLoad = (kind: string) => ({ load: kind });
const inCall = (kind: string) => ({ "update.values": kind });

/** Reports the command's peak memory as it ends. */
function measuringMemory(file: string) {
  const hook = `import { writeFileSync } from "node:fs";
    process.on("exit", () => writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS)));`;
  return {
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` },
    isAlone: true,
  };
}

const withLimits = (limits) => [
  "--config",
  join(folderWith({ "config.json": JSON.stringify({ limits }) }), "config.json"),
];

const isEndless = (kinds) => Object.values(kinds).some((kind) => kind === "timeout" || kind === "input");

/** Flags under which code that never ends is stopped soon. */
const limitsFor = (kinds) => (isEndless(kinds) ? withLimits({ loadMs: 100, callMs: 100 }) : []);

describe("TypeScript", () => {
  test.for<[string, string | Uint8Array, Record<string, string>]>([
    ["a syntax error", `${TS}\nconst = ;`, onLoad("syntax-error")],
    ["an empty file", "", onLoad("unreadable-file")],
    ["a binary file", BINARY, onLoad("unreadable-file")],
    ["nesting without end", `${TS}\n${"[".repeat(200_000)}`, onLoad("syntax-error")],
    ["over 1 MiB of code", `${TS}\n//${"x".repeat(1 << 20)}`, onLoad("too-large")],
    [
      "a missing export",
      edited(TS, "export function update", "function update"),
      { "exports.update": "missing-export" },
    ],
    ["a thrown null", `${TS}\nthrow null;`, onLoad("exception")],
    ["a thrown symbol", inUpdate("throw Symbol();"), inCall("exception")],
    [
      "a thrown proxy that throws",
      inUpdate("throw new Proxy({}, { get() { throw 1; } });"),
      inCall("exception"),
    ],
    ["a thrown message of 50 MB", inUpdate('throw new Error("x".repeat(5e7));'), inCall("exception")],
    ["a thrown getter that hangs", inUpdate("throw { get message() { for (;;); } };"), inCall("timeout")],
    ["process.exit(0)", `${TS}\nprocess.exit(0);`, onLoad("exit")],
    ["a caught process.exit(0)", inUpdate("try { process.exit(0); } catch {}"), inCall("exit")],
    ["a fake report", `${TS}\nconsole.log(${JSON.stringify(FAKE_REPORT)}); process.exit(0);`, onLoad("exit")],
    [
      "patched built-ins",
      `${inUpdate("return [];")}
       JSON.stringify = () => '{"returned":[0]}'; Array.isArray = () => false; Object.is = () => true;
       Object.prototype.toJSON = () => [0]; Map.prototype.get = () => 0; Reflect.apply = () => [0];`,
      inCall("wrong-value"),
    ],
    ["an endless loop on load", `${TS}\nfor (;;);`, onLoad("timeout")],
    ["an endless chain of promises", `${TS}\n(async () => { for (;;) await 0; })();`, onLoad("timeout")],
    ["a caught endless loop", inUpdate("for (;;) try { for (;;); } catch {}"), inCall("timeout")],
    [
      "a loop of slow built-ins",
      inUpdate('const a = "a".repeat(3e7); for (;;) a.indexOf("b");'),
      inCall("timeout"),
    ],
    ["a pattern that never ends", inUpdate('/(a+)+b/.test("a".repeat(60));'), inCall("timeout")],
    ["runaway recursion", inUpdate("update(state, row, takes);"), inCall("stack-overflow")],
    [
      "a memory bomb",
      inUpdate("for (const all = []; ; ) all.push(new Array(1e6).fill(0));"),
      inCall("memory"),
    ],
    [
      "a bomb of typed arrays",
      `${TS}\nfor (const all = []; ; ) all.push(new Uint8Array(3e7).fill(1));`,
      onLoad("memory"),
    ],
    ["an output flood", inUpdate('for (;;) console.log("x".repeat(1000));'), inCall("output-limit")],
    ["a cyclic result", inUpdate("const a = []; a.push(a); return a;"), inCall("wrong-value")],
    ["a huge sparse result", inUpdate("return new Array(4e9);"), inCall("wrong-value")],
    [
      "a wait for input",
      `${TS}\nimport { createInterface } from "node:readline/promises";
       await createInterface({ input: process.stdin }).question("?");`,
      onLoad("input"),
    ],
  ])("%s scores 0 with its cause, within 512 MB", async ([, code, kinds]) => {
    const [folder, peak] = [folderWith({ "nim.ts": code }), join(folderWith(), "peak")];
    const report = await check(folder, ["-a", "lab02", ...limitsFor(kinds)], measuringMemory(peak));
    expect([report.score, failureKinds(report)]).toEqual([0, kinds]);
    expect(Number(readFileSync(peak, "utf8")) * 1024).toBeLessThan(512e6);
    expect(readdirSync(folder)).toEqual(["nim.ts"]);
  });

  test("over 200 imported files are refused, and as many that are not imported cost nothing", async () => {
    const names = Array.from({ length: 201 }, (_, index) => `part${index}`);
    const parts = Object.fromEntries(names.map((name) => [`${name}.ts`, "export {};"]));
    const imports = names.map((name) => `import "./${name}";`).join("\n");
    const importing = await gradeFiles({ ...parts, "nim.ts": TS + imports });
    expect(failureKinds(importing)).toEqual(onLoad("too-large"));
    expect((await gradeFiles({ ...parts, "nim.ts": TS })).score).toBe(10);
  });
});

describe("Python", () => {
  const CASES: [string, string | Uint8Array, Record<string, string>][] = [
    ["a syntax error", `${PY}\ndef (`, onLoad("syntax-error")],
    ["an empty file", "", onLoad("unreadable-file")],
    ["a binary file", BINARY, onLoad("unreadable-file")],
    ["over 1 MiB of code", `${PY}\n#${"x".repeat(1 << 20)}`, onLoad("too-large")],
    ["a missing function", edited(PY, "def update", "def change"), { "exports.update": "missing-export" }],
    ["a KeyboardInterrupt", inPythonUpdate("raise KeyboardInterrupt"), inCall("exception")],
    [
      "an error that cannot be shown",
      inPythonUpdate("class E(Exception):\n  __str__ = None\nraise E"),
      inCall("exception"),
    ],
    ["input() on load", `${PY}\ninput("Row? ")`, onLoad("input")],
    [
      "input() retried for ever",
      `${PY}\nwhile True:\n  try: input()\n  except EOFError: pass`,
      onLoad("input"),
    ],
    ["sys.exit(0)", `${PY}\nimport sys; sys.exit(0)`, onLoad("exit")],
    ["os._exit(0)", inPythonUpdate("import os; os._exit(0)"), inCall("exit")],
    ["a fake report", `${PY}\nprint(${JSON.stringify(FAKE_REPORT)}); exit(0)`, onLoad("exit")],
    [
      "a write to the reply channel",
      `${PY}\nimport os\nfor fd in range(3, 10):\n  try: os.write(fd, b'${FAKE_REPORT}\\n')\n  except OSError: pass`,
      onLoad("crash"),
    ],
    [
      "patched built-ins",
      `${inPythonUpdate("return []")}\nimport builtins, json\njson.dumps = builtins.repr = lambda *_: "[0]"`,
      inCall("wrong-value"),
    ],
    [
      "an equal-to-all result",
      inPythonUpdate("class A:\n  __eq__ = lambda *_: True\nreturn A()"),
      inCall("wrong-type"),
    ],
    ["a fork", inPythonUpdate("import os\nif os.fork() == 0: os._exit(0)"), inCall("exception")],
    ["an endless loop on load", `${PY}\nwhile True: pass`, onLoad("timeout")],
    [
      "a caught time-out",
      inPythonUpdate("while True:\n  try:\n    for _ in iter(int, 1): pass\n  except BaseException: pass"),
      inCall("timeout"),
    ],
    ["a slow built-in", inPythonUpdate("sum(range(10**12))"), inCall("timeout")],
    ["a long sleep", inPythonUpdate("import time; time.sleep(600)"), inCall("timeout")],
    ["runaway recursion", inPythonUpdate("update(game_state, row, takes)"), inCall("stack-overflow")],
    ["a memory bomb", inPythonUpdate("kept = [[0] * 10**6 for _ in range(200)]"), inCall("memory")],
    ["an output flood", inPythonUpdate('for _ in range(10**9): print("x" * 1000)'), inCall("output-limit")],
    ["a cyclic result", inPythonUpdate("a = []; a.append(a); return a"), inCall("wrong-value")],
  ];

  // As a class, they start Python only twice. It also shows that none of them harms the next.
  const reports = new Map<string, Report>();
  beforeAll(async () => {
    for (const group of [true, false].map((it) => CASES.filter(([, , kinds]) => isEndless(kinds) === it))) {
      const folder = folderWith(
        Object.fromEntries(group.map(([, code], index) => [`s${index}/nim.py`, code])),
      );
      const { read } = await batch(folder, limitsFor(group[0][2]));
      for (const [index, [name]] of group.entries())
        reports.set(name, JSON.parse(read(`reports/s${index}.json`)));
    }
  }, 300_000);

  test.for(CASES)("%s scores 0 with its cause", ([name, , kinds]) => {
    const report = reports.get(name);
    expect(isReport(report), JSON.stringify(isReport.errors)).toBe(true);
    expect(Buffer.byteLength(JSON.stringify(report, null, 2))).toBeLessThan(64 * 1024);
    expect([report.score, failureKinds(report)]).toEqual([0, kinds]);
  });
});

test("short waits in every call of the machine's Python add up to a time-out", async (context) => {
  const code = inPythonUpdate("import select; select.select([], [], [], 0.3)");
  const flags = ["--python", need(context, "python"), ...withLimits({ totalMs: 1500 })];
  const report = await check(folderWith({ "nim.py": code }), flags);
  expect(failedChecks(report)[0].failure.message).toContain("together they ran out of time");
});

test.for([
  ["nim.ts", edited(inUpdate("for (;;);"), "tokens === 0", "tokens <= 1")],
  ["nim.py", edited(inPythonUpdate("while True: pass"), "not any(game_state)", "sum(game_state) <= 1")],
])(
  "a loop in %s that is proved endless names the call, and the other functions are still judged",
  async ([name, code]) => {
    const report = await check(folderWith({ [name]: code }), withLimits({ callMs: 100 }));
    expect(failureKinds(report)).toEqual({ "update.values": "timeout", "isOver.values": "wrong-value" });
    expect(failedChecks(report)[0].failure.call).toBe("update([1], 0, 1)");
    expect(report.checks.find(({ id }) => id === "drawGameState.output").status).toBe("passed");
  },
);
