// Holds the reference and the cases up against the class: where most students agree, they are likely to be right.
import { type NearbyCase, type Probe, withShareOfWork } from "../../authoring/probe.ts";
import { identify } from "../../grading/identify.ts";
import type { Grader } from "../../model/grader.ts";
import { inLanes } from "../../model/lanes.ts";
import { type FailureKind, failedChecks } from "../../model/report.ts";
import { clip } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { groupBy, highest } from "../collections.ts";
import type { OutputFolder } from "../outputs/folder.ts";
import type { ReviewItem } from "../results.ts";
import { sourceOf } from "../verdicts/examiner.ts";

/** Two who agree may simply have worked together. */
const LEAST_AGREEING = 3;
const ANSWERS: FailureKind[] = ["wrong-value", "wrong-type", "wrong-output", "wrong-file", "wrong-exit"];
/** Where most of a class lacks the same thing, the download or the assignment may be the wrong one. */
const LACKS: FailureKind[] = ["missing-file", "missing-export", "missing-package"];
/** What work gives that has not been begun. */
const NO_ANSWER = /^(none|undefined|\(no more \w+\))$/;
/** The cases of an audit are small, and none of them changes a score. */
const SHARE_OF_WORK = 1 / 20;

/** The zeros of those who give one and the same answer against the reference, where they are most of the class. */
export function doubtsOfReference(all: Graded[], folder: OutputFolder): ReviewItem[] {
  const works = [
    ...groupBy(
      all.filter(({ counted }) => counted),
      ({ counted }) => counted,
    ).values(),
  ];
  // Work that does not load gives no answer, for the reference or against it.
  const loaded = works.filter(([{ suites }]) => suites?.get("load")).length;
  const votersOn = (kind: FailureKind): number => (LACKS.includes(kind) ? works.length : loaded);
  const isMost = ({ length }: unknown[], of: number): boolean => length >= LEAST_AGREEING && length > of / 2;
  const counts = (kind: string): boolean => [...ANSWERS, ...LACKS].some((it) => it === kind);
  const failing = works.filter(([{ mistakes }]) => mistakes.some(({ kind }) => counts(kind)));
  const answers = (isMost(failing, loaded) ? failing : []).flatMap((students) => {
    const [verdict] = students[0].counted ? folder.verdictsOf(students[0].counted) : [];
    return (verdict ? failedChecks(verdict.report) : []).flatMap(({ id, failure }) => {
      const { kind, call = "", transcript = "", actual = "" } = failure;
      // Languages and students differ in how they spell a name, a boolean and a prompt.
      const asked = call.includes("(") ? call.slice(call.indexOf("(")) : transcript.match(/\S*⏎/g);
      const key = JSON.stringify([
        id,
        LACKS.includes(kind) && kind,
        asked,
        failure.expected,
        actual,
      ]).toLowerCase();
      return counts(kind) && !NO_ANSWER.test(actual.toLowerCase()) ? [{ key, id, failure, students }] : [];
    });
  });
  const items = [...groupBy(answers, ({ key }) => key).values()].flatMap((same) => {
    const [{ id, failure }] = same;
    if (!isMost(same, votersOn(failure.kind))) return [];
    const { call = id, expected, actual, message } = failure;
    const answer =
      actual === undefined
        ? `fail alike (${message})`
        : `give ${actual}, where the reference gives ${expected}`;
    const detail = `For ${clip(call, 120)}, ${same.length} of ${works.length} submissions ${answer}.`;
    return same.flatMap(({ students }) =>
      students.map(
        ({ grade }): ReviewItem => ({ student: grade.student, kind: "doubtful-reference", detail }),
      ),
    );
  });
  return [...groupBy(items, ({ student }) => student).values()].map(([first]) => first);
}

export interface Audit {
  items: ReviewItem[];
  /** How many different submissions were tried, and on how many cases. */
  tried: { works: number; cases: number };
  /** A few cases that together catch all who are listed. */
  catching: NearbyCase[];
}

/** Tries those who passed on nearby cases. A case counts only where most of them agree with the reference. */
export async function audit(
  all: Graded[],
  probe: Probe,
  run: { grader: Grader; folder: OutputFolder; jobs: number },
): Promise<Audit> {
  const { grader, folder, jobs } = run;
  const passed = all.filter(({ grade, counted }) => counted && grade.gradedScore);
  const works = [...groupBy(passed, ({ digest }) => digest).values()];
  const tried = await inLanes(works, jobs, async (students) => {
    const snapshot = folder.snapshotOf(students[0].digest);
    const subject = snapshot && identify(grader, sourceOf(snapshot)).subject;
    return {
      students,
      missed: subject ? await probe.missedBy(subject, withShareOfWork(grader, SHARE_OF_WORK)) : [],
    };
  });
  const missers = groupBy(
    tried.flatMap((work) => work.missed.map((it) => ({ it, work }))),
    ({ it }) => it,
  );
  const isSettled = (it: NearbyCase): boolean => (missers.get(it)?.length ?? 0) < works.length / 2;
  const differing = tried
    .map((it) => ({ ...it, missed: it.missed.filter(isSettled) }))
    .filter(({ missed }) => missed.length > 0);

  const catching: NearbyCase[] = [];
  for (let left = differing; left.length > 0; ) {
    const [first, ...others] = groupBy(
      left.flatMap(({ missed }) => missed),
      (it) => it,
    ).values();
    if (first === undefined) break;
    const [best] = highest([first, ...others], (same) => same.length - same[0].source.length / 1e6);
    catching.push(best);
    left = left.filter(({ missed }) => !missed.includes(best));
  }
  const items = differing.flatMap(({ students, missed }) => {
    const { shown } = missed.reduce((a, b) => (b.shown.length < a.shown.length ? b : a));
    const detail = `Passes, but answers ${clip(shown, 200)} otherwise than the reference and most of the class.`;
    return students.map(({ grade }): ReviewItem => ({ student: grade.student, kind: "differs", detail }));
  });
  return { items, catching, tried: { works: works.length, cases: probe.cases.length } };
}
