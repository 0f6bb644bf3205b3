import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { execaSync } from "execa";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { folderWith } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { graded, RIGHT, repository, saved, WRONG, zip } from "./support.ts";

const deadline = "2026-03-14T12:00:00Z";

beforeEach((context) => void need(context, "git"));
afterEach(() => void vi.unstubAllEnvs());

function zipOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((item) => item.isFile());
  const paths = files.map((item) => join(item.parentPath, item.name));
  return saved(
    "class.zip",
    zip(Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]))),
  );
}

test("grades the last commit in time on the default branch's first-parent line, zipped or not", async () => {
  const root = folderWith({ "plain/nim.ts": RIGHT });
  const punctual = repository(root, "punctual");
  punctual.commit(11, WRONG);
  const onTheDot = punctual.commit(14, RIGHT);
  punctual.commit(15, WRONG);

  const merger = repository(root, "merger");
  merger.commit(11, WRONG);
  merger.git("switch", "-c", "side");
  merger.commit(12, RIGHT);
  merger.git("switch", "main");
  merger.gitOn(16, "merge", "--no-ff", "side", "-m", "Merge");
  merger.git("switch", "side");

  const origin = repository(folderWith(), "origin", "init", "-b", "lab");
  origin.commit(11, WRONG);
  origin.git("branch", "main");
  const fetched = repository(root, "fetched", "clone", origin.path, ".");
  origin.commit(12, RIGHT);
  fetched.git("fetch");
  repository(root, "bare.git", "clone", "--bare", origin.path, ".").git("gc");
  repository(root, "shallow", "clone", "--depth=1", `file://${punctual.path}`, ".");
  repository(root, "tardy").commit(15, RIGHT);
  repository(root, "empty");
  repository(root, "sha256", "init", "--object-format=sha256").commit(11, RIGHT);

  const run = await graded(root, { deadline, late: "zero" });
  expect(run.stdout).toContain("git repositories");
  expect(run.column("score")).toEqual({
    punctual: "10",
    merger: "0",
    fetched: "10",
    bare: "10",
    shallow: "",
    tardy: "0",
    empty: "",
    sha256: "10",
    plain: "",
  });
  expect(run.rows().find(({ student }) => student === "punctual")).toMatchObject({
    commit: onTheDot,
    late: "yes",
    later_commits: "1",
  });
  expect(run.column("reason")).toMatchObject({
    tardy: "No commit was made by the deadline. 1 commit after the deadline did not count.",
    empty: "The repository has no commit.",
    shallow: expect.stringContaining("--unshallow"),
    plain: expect.stringContaining("not a git repository"),
  });
  expect((await graded(zipOf(root), { deadline, late: "zero" })).read("grades.csv")).toBe(
    run.read("grades.csv"),
  );

  expect(run.review()).toEqual(["no-grade plain", "no-grade shallow", "unknown-lateness merger"]);
  expect(run.column("late")).toMatchObject({ punctual: "yes", merger: "yes", tardy: "yes" });
  expect(run.stdout).toMatch(/4 passed, 2 failed, 2 could not be graded, 1 handed in nothing.*\n3 late/);
  expect(run.read("reports/tardy.txt")).toMatch(/This was late.*1 commit after the deadline did not count/s);

  const lenient = await graded(root, { deadline, latePenalty: 25 });
  expect(lenient.column("score")).toMatchObject({ punctual: "10", tardy: "7.5", merger: "5", empty: "" });
  expect(lenient.column("commit").punctual).toBe(onTheDot);

  const extensions = saved("e.csv", "student,deadline\ntardy,2026-03-15 21:00\n");
  vi.stubEnv("TZ", "Asia/Tokyo");
  const rerun = await graded(root, { deadline, extensions, out: run.out });
  expect(rerun.stdout).toMatch(/Asia\/Tokyo.*Scores that changed:\n {2}tardy: 0 -> 10\n\n/s);
});

test("a score is held only where work in time elsewhere would pass, and a pull undoes nothing", async () => {
  const root = folderWith({ "uncommitted/nim.ts": RIGHT });
  repository(root, "uncommitted");
  for (const [name, code] of Object.entries({ aside: RIGHT, hopeless: `${WRONG}\n` })) {
    const { git, commit } = repository(root, name);
    commit(11, WRONG);
    git("switch", "-c", "side");
    commit(12, code);
  }
  const rebased = repository(root, "rebased");
  rebased.commit(11, WRONG);
  rebased.commit(12, RIGHT);
  const flags = {
    deadline,
    missing: "zero",
    accept: ["doubtful-reference"],
    roster: saved("r.csv", "student\naside\nhopeless\nrebased\nuncommitted"),
  };
  const { out, column } = await graded(root, flags);
  const held = { aside: "other-branch", hopeless: "", rebased: "", uncommitted: "maybe-submitted" };
  expect(column("held")).toEqual(held);

  rebased.gitOn(16, "commit", "--amend", "--no-edit");
  const again = await graded(root, { ...flags, out });
  expect([again.column("held"), again.column("score").rebased]).toEqual([held, "10"]);
  expect((await graded(root, flags)).column("held").rebased).toBe("unknown-lateness");

  await graded(folderWith({ "hopeless/nim.ts": RIGHT }), { out });
  const last = await graded(root, { ...flags, late: "zero", out });
  expect([last.column("held"), last.column("score").hopeless]).toEqual([held, "10"]);
});

test("runs nothing that a repository configures, and is not led astray", async () => {
  const root = folderWith();
  const canary = join(folderWith(), "canary");
  const script = saved("program", "");
  rmSync(script);
  writeFileSync(script, `#!/bin/sh\n: > '${canary}'\n`, { mode: 0o755 });

  const sly = repository(root, "sly");
  writeFileSync(join(sly.path, ".gitattributes"), "* filter=x diff=x export-ignore\n");
  const early = sly.commit(11, WRONG);
  sly.commit(15, RIGHT);
  sly.git("replace", sly.git("rev-parse", `${early}:nim.ts`), sly.git("rev-parse", "HEAD:nim.ts"));
  sly.git("pack-refs", "--all");

  const partial = repository(root, "partial");
  partial.commit(11, RIGHT);
  rmSync(join(partial.path, ".git/objects", partial.git("rev-parse", "HEAD:nim.ts").replace(/../, "$&/")));

  const broken = repository(root, "broken");
  broken.commit(11, RIGHT);
  writeFileSync(join(broken.path, ".git/refs/heads/main"), "nonsense\n");

  const linked = repository(root, "linked");
  symlinkSync("nim.ts", join(linked.path, "README"));
  mkdirSync(join(linked.path, "library"));
  linked.git("update-index", "--add", "--cacheinfo", `160000,${early},library`);
  linked.commit(11, RIGHT);
  if (process.getuid?.() === 0) execaSync("chown", ["-R", "12345", linked.path]);

  const pointer = repository(root, "pointer");
  symlinkSync("../linked/nim.ts", join(pointer.path, "nim.ts"));
  pointer.git("add", "--all");
  pointer.git("commit", "-m", "Link");

  const config = `[core]\nfsmonitor=${script}\npager=${script}\n[log]\nshowSignature=true\n[gpg]\nprogram=${script}
[filter "x"]\nsmudge=${script}\n[diff "x"]\ntextconv=${script}\n[extensions]\npartialClone=origin
[remote "origin"]\nurl=${sly.path}\npromisor=true\nuploadpack=${script}\n`;
  for (const { path } of [sly, partial]) appendFileSync(join(path, ".git/config"), config);

  const env = { GIT_DIR: join(linked.path, ".git"), GIT_OBJECT_DIRECTORY: root, GIT_TRACE: canary };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const run = await graded(root, { deadline });
  expect(run.column("status")).toEqual({
    sly: "failed",
    partial: "error",
    broken: "error",
    linked: "passed",
    pointer: "error",
  });
  expect(run.read("grades.csv")).not.toContain(root);
  expect(existsSync(canary)).toBe(false);
});

test("without a deadline it grades the last commit, whatever its date, and not the working copy", async () => {
  const root = folderWith();
  const ada = repository(root, "ada");
  const tree = `${ada.commit(11, RIGHT)}^{tree}`;
  const who = "Made Up <made.up@example.edu> 99999999999999 +0000";
  const text = saved(
    "commit",
    `tree ${ada.git("rev-parse", tree)}\nauthor ${who}\ncommitter ${who}\n\nWork\n`,
  );
  ada.git("update-ref", "refs/heads/main", ada.git("hash-object", "-w", "-t", "commit", text));
  writeFileSync(join(ada.path, "nim.ts"), WRONG);
  expect((await graded(root)).column("score")).toEqual({ ada: "10" });
});
