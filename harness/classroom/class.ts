import type { Grader } from "../model/grader.ts";
import type { Report } from "../model/report.ts";
import { connected, distinct, groupBy, inLanes } from "./collections.ts";
import type { Course } from "./course.ts";
import { gradeOf } from "./grade.ts";
import { mistakesOf } from "./mistakes.ts";
import type { OutputFolder } from "./outputs/folder.ts";
import { fileStems, renderStudentJson, renderStudentText } from "./outputs/reports.ts";
import { sourceFiles } from "./outputs/sources.ts";
import type { Student } from "./people/roll.ts";
import type { Due } from "./policy.ts";
import type { ReviewItem, StudentResult } from "./results.ts";
import { reviewStudent } from "./review/student.ts";
import type { Submission } from "./submission.ts";
import { bestOf, gradeSubmission, hasVerdict, type Result } from "./verdicts/attempts.ts";
import { rulesDigester } from "./verdicts/digest.ts";
import { examinerFor } from "./verdicts/examiner.ts";

/** The little that stays in memory of a student's grading. */
export interface Graded extends StudentResult {
  student: Student;
  /** The student and all with whom they share a group or a submission. Partners have the very same list. */
  circle: Student[];
  /** Names the student's reports. */
  stem: string;
  /** The stored verdict still held. */
  isReused: boolean;
  review: ReviewItem[];
  /** Whether each suite passed. Absent without a verdict. */
  suites?: Map<string, boolean>;
  shape?: string;
  header?: string;
  /** `text` as partners may read it too, without the student's override. Absent without a verdict. */
  sharedText?: string;
}

export interface ClassRun {
  grader: Grader;
  jobs: number;
  folder: OutputFolder;
  /** Also keep each student's graded code, for `sources`. */
  keepsSources: boolean;
  /** Is told each time that more submissions are done. */
  onGraded(count: number): void;
}

/** Grades everyone, writing each student's files as soon as they are known. The results keep the roll's order. */
export async function gradeClass(course: Course, run: ClassRun): Promise<Graded[]> {
  const { students } = course;
  const { grader, folder, jobs } = run;
  const digestRules = rulesDigester(grader);
  const stems = fileStems(students.map(({ id }) => id));
  const stemOf = new Map(students.map((student, index) => [student, stems[index] ?? ""]));
  const graded = new Map<Student, Graded>();

  async function gradeCircle(circle: Student[], isLastTry: boolean): Promise<void> {
    const context = { examiner: examinerFor(grader, digestRules), folder, policy: course.policy };
    const results = new Map<Submission, Result>();
    for (const [submission, due] of duesOf(circle, course))
      results.set(submission, await gradeSubmission(submission, due, context));
    if (!isLastTry && [...results.values()].some(mayPass)) return;
    const savedSources = new Set<string>();
    for (const student of circle) {
      const [first, ...others] = student.submissions.flatMap((it) => results.get(it) ?? []);
      const result = first && bestOf([first, ...others]);
      const stem = stemOf.get(student) ?? "";
      graded.set(student, { ...settle(student, result, course, folder, stem), student, circle, stem });
      // Partners' shared work is kept once, or a search for copies would find it.
      if (!run.keepsSources || result?.source === undefined || savedSources.has(result.verdict.sources))
        continue;
      savedSources.add(result.verdict.sources);
      for (const [path, text] of sourceFiles(result.source, result.verdict.report))
        folder.saveSource(`${stem}/${path}`, text);
    }
    run.onGraded(results.size);
  }

  const circles = connected(students, ({ person, submissions }) => [
    ...(person?.group ? [person.group] : []),
    ...submissions.flatMap(({ attempts }) => attempts.map(({ work }) => work)),
  ]);
  await inLanes(circles, jobs, (circle) => gradeCircle(circle, false));
  const undone = circles.filter((circle) => !circle.every((student) => graded.has(student)));
  await inLanes(undone, 1, (circle) => gradeCircle(circle, true));
  return students.flatMap((student) => graded.get(student) ?? []);
}

/** Whether the fault may be a busy machine's. Such work is tried once more after the others, alone. */
function mayPass({ verdict: { report }, fault }: Result): boolean {
  const kind = report.error?.kind;
  return fault !== undefined || kind === "internal" || (kind === "environment" && report.isolation === null);
}

/** A submission that counts for several students is due at the latest of their deadlines. */
function duesOf(circle: Student[], { deadline, extensions }: Course): [Submission, Due][] {
  const pairs = circle.flatMap((student) =>
    student.submissions.map((submission) => ({ student, submission })),
  );
  return [...groupBy(pairs, ({ submission }) => submission)].map(([submission, all]) => {
    const times = distinct(all.flatMap(({ student }) => (extensions.get(student) ?? deadline)?.at ?? []));
    const at = times.length === 0 ? undefined : Math.max(...times);
    return [submission, { at, isExtended: all.some(({ student }) => extensions.has(student)) }];
  });
}

/** Gives a student their grade, and writes their reports. */
function settle(
  student: Student,
  result: Result | undefined,
  { overrides, policy }: Course,
  folder: OutputFolder,
  stem: string,
): Omit<Graded, "student" | "circle" | "stem"> {
  const grade = gradeOf(student, result, overrides.get(student), policy);
  const report = result?.verdict.report;
  const text = renderStudentText(report, grade);
  folder.saveReport(`${stem}.json`, report && renderStudentJson(report, grade));
  folder.saveReport(`${stem}.txt`, report === undefined && grade.score === null ? undefined : text);
  const settled = {
    grade,
    text,
    ids: distinct([student.id, ...(student.person?.ids ?? []).map(({ value }) => value)]),
    digest: result?.verdict.sources ?? "",
    review: reviewStudent(student, result, grade, policy),
    isReused: result?.isReused ?? false,
  };
  if (result === undefined || !hasVerdict(result)) return { ...settled, mistakes: [] };
  const { verdict } = result;
  const asGroup = {
    ...student,
    id: `Group ${student.group}`,
    name: "",
    person: undefined,
    own: student.submissions,
  };
  return {
    ...settled,
    mistakes: mistakesOf(verdict.report),
    suites: suitesOf(verdict.report),
    shape: verdict.shape,
    header: verdict.header,
    sharedText:
      student.group === null ? text : renderStudentText(report, gradeOf(asGroup, result, undefined, policy)),
  };
}

function suitesOf({ checks }: Report): Map<string, boolean> {
  const suites = groupBy(checks, ({ suite }) => suite);
  return new Map([...suites].map(([suite, own]) => [suite, own.every(({ status }) => status === "passed")]));
}
