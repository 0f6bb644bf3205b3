import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { BIN, folderWith, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { batch, graded, newOut, RIGHT, saved, UNDOCUMENTED, WRONG, zip } from "./support.ts";

const PYTHON = reference("lab02/nim.py");

test("grades the sample class into its gradebook", async () => {
  const at = (name: string) => packagePath("fixtures/class", name);
  const tables = ["gradebook", "overrides", "extensions"].flatMap((name) => [`--${name}`, at(`${name}.csv`)]);
  const run = await batch(at("submissions"), [...tables, "--column", "Lab 02", "--late", "zero"]);
  expect(run.exitCode).toBe(0);
  expect(run.stdout).toMatch(
    /Found a Canvas download: 20 students.*11 passed, 8 failed.*121 \(Willow, Wen\)/s,
  );
  expect(run.stderr).toMatch(/^(Graded \d+ of 20\n)+$/);
  expect(run.read("grades.csv")).toMatch(/^student,name,score,status,late,reason,/);
  expect(run.rows().filter(({ student = "" }) => ["107", "111", "118"].includes(student))).toMatchObject([
    { score: "10", late: "no", reason: expect.stringContaining("extension") },
    { score: "10", graded_score: "0", override: "10", reason: expect.stringContaining("separate file") },
    { score: "0", graded_score: "10", late: "yes", reason: "Late work scores 0." },
  ]);
  expect(run.read("upload.csv")).toMatch(/acornada,Section 1,10\n.*birchbo,Section 1,0\n/);
  expect([run.column("held")[107], run.read("upload.csv").includes(",107,")]).toEqual([
    "unknown-lateness",
    false,
  ]);
  const report = JSON.parse(run.read("reports/111.json"));
  expect(isReport(report)).toBe(true);
  expect(report).toMatchObject({ score: 0, grade: { score: 10, override: { score: 10 } } });
  expect(run.read("reports/111.txt")).toMatch(/Score: 0\/10.*staff have set.*Final score: 10\/10/s);
  expect(run.read("reports/111.txt") + run.read("reports/111.json")).not.toContain("separate file");
  expect(readdirSync(join(run.out, "reports"))).toHaveLength(40);
});

test("one student's trouble touches no other, and any number of jobs gives the same bytes", async () => {
  const canary = saved("nim.ts", RIGHT);
  const root = folderWith({
    "a-hangs.ts": `${RIGHT}\nwhile (true) {}`,
    "b-poisons.ts": `${RIGHT}\nArray.prototype.map = () => []; globalThis.left = 1;`,
    "c-fine.ts": `${RIGHT}\nif (globalThis.left) throw new Error("state was passed on");`,
    "d-corrupt.zip": zip({ "nim.ts": RIGHT }).subarray(0, 100),
    "e-two/a/nim.ts": RIGHT,
    "e-two/b/nim.ts": WRONG,
    "f-nothing/essay.pdf": "",
    "g-rar/lab.rar": "",
    "h-link/notes.txt": "",
    "i-twin.ts": RIGHT,
    "i-twin/nim.ts": RIGHT,
    "j-config/nim.ts": UNDOCUMENTED,
    "j-config/nimgrade.config.json": '{"advice": ["documentation"]}',
    "=1+1\u001b[2J.ts": RIGHT,
  });
  symlinkSync(canary, join(root, "h-link/nim.ts"));
  const limits = { loadMs: 200 };
  const run = await graded(root, { limits });
  expect(run.exitCode).toBe(2);
  expect(run.rows().map(({ student, score, status }) => `${student} ${score} ${status}`)).toEqual([
    "'=1+1\\u001b[2J 10 passed",
    "a-hangs 0 failed",
    "b-poisons 0 failed",
    "c-fine 10 passed",
    "d-corrupt  error",
    "e-two  error",
    "f-nothing 0 failed",
    "g-rar  error",
    "h-link  error",
    "i-twin  error",
    "i-twin  error",
    "j-config 0 failed",
  ]);
  expect(run.stdout).toMatch(/d-corrupt: .*damaged.*i-twin: 2 submissions have the same id/s);
  expect(run.read("reports/%3D1+1%1B%5B2J.txt")).not.toContain("\u001b");
  expect((await graded(root, { limits, jobs: 1 })).read("grades.csv")).toBe(run.read("grades.csv"));
});

test("a config file is not the instructor's when the command is run inside a submission", async () => {
  const root = folderWith({
    "ada/nim.ts": UNDOCUMENTED,
    "ada/nimgrade.config.json": '{"advice": ["documentation"]}',
  });
  expect((await batch("..", [], { cwd: join(root, "ada") })).column("score")).toEqual({ ada: "0" });
});

test("flags lateness by the download's times, after extensions", async () => {
  const attempt = (user: string, time: string) => [`Lab_${user}_attempt_2026-03-${time}_nim.ts`, RIGHT];
  const attempts = [
    attempt("ada", "14-23-59-59"),
    attempt("bo", "15-00-00-00"),
    attempt("cy", "15-09-00-00"),
  ];
  const root = folderWith(Object.fromEntries(attempts));
  const extensions = saved("e.csv", "Student;Deadline\nCY;15.03.2026\nnobody;2026-03-20\n");
  const run = await graded(root, { deadline: "2026-03-14 23:59", extensions });
  expect(run.column("late")).toEqual({ ada: "no", bo: "yes", cy: "no" });
  expect(run.column("score")).toEqual({ ada: "10", bo: "10", cy: "10" });
  expect(run.stdout).toMatch(/local zone.*row 3 was not used/s);
});

test("without bubblewrap, only work that needs this machine's Python has no grade, unless told to run it", async (context) => {
  const canary = join(folderWith(), "canary");
  const root = folderWith({
    "ada.ts": RIGHT,
    "bo.py": `${PYTHON}\nimport os\nos.mkdir(${JSON.stringify(canary)})\n`,
  });
  const python = ["--python", need(context, "python")];
  const options = { out: newOut(), env: { PATH: folderWith() } };
  const guarded = await batch(root, python, options);
  expect([guarded.exitCode, guarded.column("score")]).toEqual([2, { ada: "10", bo: "" }]);
  expect([guarded.column("reason").bo, existsSync(canary)]).toEqual([
    expect.stringContaining("--no-sandbox"),
    false,
  ]);
  expect((await batch(root, [...python, "--no-sandbox"], options)).column("score")).toEqual({
    ada: "10",
    bo: "10",
  });
  expect(existsSync(canary)).toBe(true);
});

test("grades both languages with nothing on the PATH and stderr closed, and prints no workflow command", async () => {
  const root = folderWith({ "ada.ts": RIGHT, "bo.py": PYTHON, "##[error]e.zip": "", "::warning::w.zip": "" });
  const args = ["batch", root, "-a", "lab02", "--out", newOut(), "--points", "2.5", "--late-penalty", "10"];
  const child = execaNode(BIN, args, { reject: false, env: { PATH: folderWith() }, timeout: 100_000 });
  child.stderr.destroy();
  const { stdout } = await child;
  expect(stdout).toMatch(/2 passed.*\[error\]e.*:warning::w.*Wrote/s);
  expect(stdout).not.toMatch(/##\[|^\s*::/m);
});

test.for([
  [{ deadline: "03/04/2026" }, "ambiguous"],
  [{ gradebook: "book.csv" }, "--column"],
  [{ overrides: "missing.csv" }, "missing.csv"],
  [{ late: "zero", latePenalty: 10 }, "contradict"],
] as const)("bad usage %j is explained before anything is written", async ([flags, message]) => {
  const out = newOut();
  await expect(graded(folderWith({ "ada.ts": RIGHT }), { ...flags, out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("will not write in a folder that is not its own", async () => {
  const out = folderWith({ "grades.csv": "mine" });
  const run = await batch(folderWith({ "ada.ts": RIGHT }), [], { out });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("did not write") });
  expect(readdirSync(out)).toEqual(["grades.csv"]);
  expect(readFileSync(join(out, "grades.csv"), "utf8")).toBe("mine");
});
