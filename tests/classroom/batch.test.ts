import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { edited, folderWith, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { batch, newOut, RIGHT, saved, UNDOCUMENTED, WRONG, zip } from "./support.ts";

const PYTHON = reference("lab02/nim.py");

test("grades the sample class into its gradebook", async () => {
  const at = (name: string) => packagePath("fixtures/class", name);
  const tables = ["gradebook", "overrides", "extensions"].flatMap((name) => [`--${name}`, at(`${name}.csv`)]);
  const run = await batch(at("submissions"), [...tables, "--column", "Lab 02", "--late", "zero"]);
  expect(run.exitCode).toBe(0);
  expect(run.stdout).toMatch(
    /Found a Canvas download: 20 students.*10 passed, 10 failed.*121 \(Willow, Wen\)/s,
  );
  expect(run.stderr).toMatch(/^(Graded \d+ of 20\n)+$/);
  expect(run.read("grades.csv")).toMatch(/^student,name,score,status,late,reason,/);
  expect(run.rows().filter(({ student = "" }) => ["107", "111", "118"].includes(student))).toMatchObject([
    { score: "10", late: "no", reason: expect.stringContaining("extension") },
    { score: "10", graded_score: "0", override: "10", reason: expect.stringContaining("separate file") },
    { score: "0", graded_score: "10", late: "yes", reason: "Late work scores 0." },
  ]);
  expect(run.read("gradebook.csv")).toMatch(
    /acornada,Section 1,10.00,10,.*birchbo,Section 1,10.00,0,.*,EX,/s,
  );
  const report = JSON.parse(run.read("reports/111.json"));
  expect(isReport(report)).toBe(true);
  expect(report).toMatchObject({ score: 0, grade: { score: 10, override: { score: 10 } } });
  expect(run.read("reports/111.txt")).toMatch(/Score: 0\/10.*separate file.*Final score: 10\/10/s);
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
  const config = ["--config", saved("quick.json", '{"limits": {"loadMs": 500}}')];
  const run = await batch(root, config);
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
  expect((await batch(root, [...config, "--jobs", "1"])).read("grades.csv")).toBe(run.read("grades.csv"));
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
    attempt("ada", "14-23-59-00"),
    attempt("bo", "14-23-59-01"),
    attempt("cy", "15-09-00-00"),
  ];
  const root = folderWith(Object.fromEntries(attempts));
  const extensions = saved("e.csv", "Student;Deadline\nCY;15.03.2026\nnobody;2026-03-20\n");
  const run = await batch(root, ["--deadline", "2026-03-14 23:59", "--extensions", extensions]);
  expect(run.column("late")).toEqual({ ada: "no", bo: "yes", cy: "no" });
  expect(run.column("score")).toEqual({ ada: "10", bo: "10", cy: "10" });
  expect(run.stdout).toMatch(/local zone.*row 3 was not used/s);
});

test("without bubblewrap it stops at Python, unless told not to", async (context) => {
  const canary = join(folderWith(), "canary");
  const root = folderWith({
    "ada.ts": RIGHT,
    "bo.py": `${PYTHON}\nimport os\nos.mkdir(${JSON.stringify(canary)})\n`,
  });
  const python = ["--python", need(context, "python")];
  const options = { out: newOut(), env: { PATH: folderWith() } };
  const stopped = await batch(root, python, options);
  expect(stopped).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--no-sandbox") });
  expect([canary, join(options.out, "grades.csv")].filter(existsSync)).toEqual([]);
  expect((await batch(root, [...python, "--no-sandbox"], options)).column("score")).toEqual({
    ada: "10",
    bo: "10",
  });
  expect(existsSync(canary)).toBe(true);
});

test("a submission that the wall clock stopped is tried again", async (context) => {
  // Only the first try sleeps, as if the machine were busy.
  const mark = JSON.stringify(join(folderWith(), "tried"));
  const pause = `import os, time\nif not os.path.exists(${mark}):\n    os.mkdir(${mark})\n    time.sleep(60)\n`;
  const root = folderWith({ "ada.py": edited(PYTHON, "MOST_TAKES = 3\n", `MOST_TAKES = 3\n${pause}`) });
  const args = [
    "--python",
    need(context, "python"),
    "--no-sandbox",
    "--config",
    saved("c.json", '{"limits": {"loadMs": 300}}'),
  ];
  expect((await batch(root, args, { env: { PATH: folderWith() } })).column("score")).toEqual({ ada: "10" });
});

test.for([
  [["--deadline", "03/04/2026"], "ambiguous"],
  [["--gradebook", "book.csv"], "--column"],
  [["--overrides", "missing.csv"], "missing.csv"],
] as const)("bad usage %j is explained before anything is written", async ([args, message]) => {
  const run = await batch(folderWith({ "ada.ts": RIGHT }), [...args]);
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(run.out)).toBe(false);
});

test("will not write in a folder that is not its own", async () => {
  const out = folderWith({ "grades.csv": "mine" });
  const run = await batch(folderWith({ "ada.ts": RIGHT }), [], { out });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("did not write") });
  expect(readdirSync(out)).toEqual(["grades.csv"]);
  expect(readFileSync(join(out, "grades.csv"), "utf8")).toBe("mine");
});
