// Asking for all runs at once only saves time: the report is that of asking for them one by one.
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { openGrader } from "../grader.ts";
import { resolveSettings } from "../model/settings.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { gradeSource } from "./grade.ts";

const grader = await openGrader(resolveSettings({ assignment: "lab02", limits: { callMs: 50 } }));
const REFERENCE = readFileSync(packagePath("reference/lab02/nim.ts"), "utf8");

function gradeWith(code: string, runOf) {
  const openSession = async (job, settings) => {
    const session = await grader.host.openSession(job, settings);
    const { run } = session;
    const several = runOf(session, run);
    return Object.assign(session, { run: (all, budget) => (all.length > 1 ? several : run)(all, budget) });
  };
  const source = { kind: "memory", files: new Map([["nim.ts", Buffer.from(code)]]) };
  return gradeSource({ ...grader, host: { ...grader.host, openSession } }, source);
}

test("nothing more is run after a hang, unless its suite is only advice", async () => {
  const code = REFERENCE.replace("  return state.map(", "for (let turn = 0; ; turn++);$&");
  const source = { kind: "memory", files: new Map([["nim.ts", Buffer.from(code)]]) };
  const outcome = async (advice) => {
    const { score, checks } = await gradeSource(
      { ...grader, settings: { ...grader.settings, advice } },
      source,
    );
    return [score, checks.find(({ id }) => id === "isOver.values").status];
  };
  expect(await outcome([])).toEqual([0, "skipped"]);
  expect(await outcome(["update"])).toEqual([10, "passed"]);
});

test.for([
  ["is right", "", 10],
  ["gives a wrong answer", "if (row === 2) return state;", 0],
  ["throws", "if (row === 2) throw new Error('no');", 0],
  ["hangs", "while (row === 2);", 0],
])("an update that %s gets one report, however the runs are asked for", async ([, line, score]) => {
  const code = REFERENCE.replace("  return state.map(", `${line}$&`);
  const lose = vi.fn(async (session) => session.close().then(() => []));
  const atOnce = await gradeWith(code, (_, run) => run);
  expect(atOnce.score).toBe(score);
  expect(await gradeWith(code, (_, run) => (all, budget) => run(all.slice(0, 1), budget))).toEqual(atOnce);
  expect(await gradeWith(code, (session) => () => lose(session))).toEqual(atOnce);
  expect(lose).toHaveBeenCalled();
});
