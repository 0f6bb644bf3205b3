import type { Grader } from "../model/grader.ts";
import { inLanes } from "../model/lanes.ts";
import { failedChecks, type Report } from "../model/report.ts";
import { connected, distinct, groupBy } from "./collections.ts";
import type { Course, Ruling } from "./course.ts";
import { gradeOf } from "./grade.ts";
import type { Basis, PastStudent, PastSubmission } from "./memory/run-file.ts";
import type { OutputFolder } from "./outputs/folder.ts";
import { fileStems, renderStudentText, saveReports, sourceFiles } from "./outputs/reports.ts";
import type { Student } from "./people/roll.ts";
import type { Mistake, StudentResult } from "./results.ts";
import type { Doubts } from "./review/kinds.ts";
import { confirmCopies, type Likeness, likenessOf } from "./review/likeness.ts";
import { doubtsOfAbsentee, doubtsOfWork } from "./review/student.ts";
import type { Submission } from "./submission.ts";
import { examinerFor, rulesDigester } from "./verdicts/examiner.ts";
import { creditsIn } from "./verdicts/groups.ts";
import { hasVerdict, type Result } from "./verdicts/result.ts";
import { gradeSubmission } from "./verdicts/submission.ts";
import { digest } from "./verdicts/verdict.ts";

/** The little that stays in memory of a student's grading. */
export interface Graded extends StudentResult, Likeness {
  student: Student;
  /** The student and all with whom they share a group or a submission. Partners have the very same list. */
  circle: Student[];
  /** Names the student's reports. */
  stem: string;
  past: PastStudent;
  decision?: Ruling;
  /** What the staff have written for the student. */
  feedback?: string;
  doubts: Doubts;
  basis: Basis;
  /** A digest of what the report tells, whatever its wording. */
  news: string;
  /** The stored verdict still held. */
  isReused: boolean;
  /** The work that counts came with an earlier run's input. */
  isRemembered: boolean;
  /** The submission whose verdict counts. This and what follows are absent without a verdict. */
  counted?: Submission;
  /** Whether each suite passed. */
  suites?: Map<string, boolean>;
  header?: string;
  /** `text` as partners may read it too, without the student's override. */
  sharedText?: string;
}

export interface GradedClass {
  /** In the roll's order. */
  students: Graded[];
  submissions: PastSubmission[];
}

export interface ClassRun {
  grader: Grader;
  jobs: number;
  folder: OutputFolder;
  /** Also keep each student's graded code, for `sources`. */
  keepsSources: boolean;
  /** Is told each time that more of the input's submissions are done. */
  onGraded(count: number): void;
}

/** Grades everyone, writing each student's files as soon as they are known. */
export async function gradeClass(course: Course, run: ClassRun): Promise<GradedClass> {
  const { students, input, policy } = course;
  const { grader, folder, jobs } = run;
  const digestRules = rulesDigester(grader);
  const stems = fileStems(students.map(({ id }) => id));
  const stemOf = new Map(students.map((student, index) => [student, stems[index] ?? ""]));
  const { inputs } = folder.run;
  const zone = new Date(2000, 0).getTimezoneOffset() + new Date(2000, 6).getTimezoneOffset();
  const arrival = { run: inputs.length + 1, input, terms: policy.terms, zone };
  const shared = {
    folder,
    scratch: folder.scratch,
    terms: policy.terms,
    arrival,
    firstRun: inputs.indexOf(input) + 1 || arrival.run,
  };
  const graded = new Map<Student, Graded>();
  const records = new Map<Submission, PastSubmission>();

  async function gradeCircle(circle: Student[], isLastTry: boolean): Promise<void> {
    const examiner = examinerFor(grader, digestRules);
    const results = new Map<Submission, Result>();
    for (const [submission, extension] of extensionsOf(circle, course)) {
      const { result, found } = await gradeSubmission(submission, { ...shared, examiner, extension });
      results.set(submission, result);
      records.set(submission, recordOf(submission, result, found, course));
    }
    if (!isLastTry && [...results.values()].some(mayPass)) return;
    const savedSources = new Set<string>();
    for (const [student, { result, doubt }] of creditsIn(circle, results)) {
      const stem = stemOf.get(student) ?? "";
      const settled = settle(student, result, course, run, stem);
      graded.set(student, {
        ...settled,
        doubts: { ...settled.doubts, "doubtful-group": doubt },
        student,
        circle,
        stem,
      });
      // Partners' shared work is kept once, or a search for copies would find it.
      if (!run.keepsSources || result?.snapshot === undefined || savedSources.has(result.verdict.sources))
        continue;
      savedSources.add(result.verdict.sources);
      for (const [path, text] of sourceFiles(result.snapshot, result.verdict.report))
        folder.saveSource(`${stem}/${path}`, text);
    }
    run.onGraded([...results.keys()].filter(({ past }) => past === undefined).length);
  }

  const circles = connected(students, ({ person, submissions }) => [
    ...(person?.group ? [person.group] : []),
    ...submissions,
    ...submissions.flatMap(({ attempts }) => attempts.map(({ work }) => work)),
  ]);
  await inLanes(circles, jobs, (circle) => gradeCircle(circle, false));
  const undone = circles.filter((circle) => !circle.every((student) => graded.has(student)));
  await inLanes(undone, 1, (circle) => gradeCircle(circle, true));
  await confirmCopies(grader, [...graded.values()], jobs);
  const submissions = distinct(students.flatMap(({ own }) => own)).flatMap((it) => records.get(it) ?? []);
  return {
    students: students.flatMap((student) => graded.get(student) ?? []),
    submissions: [...submissions, ...course.dormant],
  };
}

/** Whether the fault may be a busy machine's. Such work is tried once more after the others, alone. */
function mayPass({ verdict: { report }, fault }: Result): boolean {
  const kind = report.error?.kind;
  return fault !== undefined || kind === "internal" || (kind === "environment" && report.isolation === null);
}

/** A submission that counts for several students has the longest of their extensions. */
function extensionsOf(circle: Student[], { memory }: Course): [Submission, number | undefined][] {
  const pairs = circle.flatMap((student) =>
    student.submissions.map((submission) => ({ student, submission })),
  );
  return [...groupBy(pairs, ({ submission }) => submission)].map(([submission, all]) => {
    const ends = all.flatMap(({ student }) => memory.of.get(student)?.extension ?? []);
    return [submission, ends.length === 0 ? undefined : Math.max(...distinct(ends))];
  });
}

function recordOf(
  submission: Submission,
  { endsLate }: Result,
  doubts: Doubts,
  course: Course,
): PastSubmission {
  const { site, submitter, feedbackTo: to, past } = submission;
  const feedbackTo =
    to && "attachments" in to ? { attachments: to.attachments.map(({ file, ...it }) => it) } : to;
  const isJoined = course.unjoined ? !course.unjoined.has(submission) : past?.isJoined;
  const { deadline, late } = course.flags.leftOut;
  const lacked = past ? undefined : (deadline ?? late);
  return {
    site,
    submitter,
    feedbackTo,
    past: { input: course.input, endsLate, doubts, lacked, ...past, isJoined },
  };
}

/** Gives a student their grade, and writes their reports. */
function settle(
  student: Student,
  found: Result | undefined,
  { rulings, memory, policy }: Course,
  { folder, grader }: ClassRun,
  stem: string,
): Omit<Graded, "student" | "circle" | "stem"> {
  const [decision, past] = [rulings.get(student), memory.of.get(student) ?? { keys: [] }];
  const override = decision && "score" in decision.value ? decision.value : undefined;
  const feedback = decision?.value.feedback;
  const grade = gradeOf(student, found, override, policy);
  const result = grade.status === "missing" ? undefined : found;
  const { report, sources = "", rules } = result?.verdict ?? {};
  const mistakes = report ? mistakesOf(report) : [];
  const others = [student.email ?? [], (student.person?.ids ?? []).map(({ value }) => value)].flat();
  const settled = {
    grade,
    past,
    decision,
    feedback,
    mistakes,
    text: saveReports(folder, stem, report, grade, feedback),
    ids: distinct([student.id, ...others, ...student.own.map(({ submitter }) => submitter.id)]),
    digest: sources || (report?.error ? digest(report.error.message) : ""),
    doubts: result
      ? doubtsOfWork(student, result, grader.settings.entry)
      : doubtsOfAbsentee(student, found, grade, past),
    basis: { work: sources, rules, share: result?.lateness.share, isOverridden: override !== undefined },
    news: digest([sources, mistakes.map(({ check }) => check), feedback]).slice(0, 16),
    isReused: result?.isReused ?? false,
    isRemembered: result?.isRemembered ?? false,
  };
  if (result === undefined || !hasVerdict(result)) return settled;
  const { verdict, submission } = result;
  const asGroup = {
    ...student,
    id: `Group ${student.group}`,
    name: "",
    person: undefined,
    own: student.submissions,
  };
  const sharedText =
    student.group === null
      ? settled.text
      : renderStudentText(report, gradeOf(asGroup, result, undefined, policy));
  const likeness = { ...likenessOf(verdict), header: verdict.header };
  return { ...settled, counted: submission, suites: suitesOf(verdict.report), ...likeness, sharedText };
}

function mistakesOf(report: Report): Mistake[] {
  return failedChecks(report).map(({ id, title, failure: { kind, hintId, hintTitle, hint } }) => ({
    // Having no file is not the same as having one that does not load.
    check: kind === "missing-file" ? kind : id,
    title,
    kind,
    hintId,
    hintTitle,
    hint,
  }));
}

function suitesOf({ checks }: Report): Map<string, boolean> {
  const suites = groupBy(checks, ({ suite }) => suite);
  return new Map([...suites].map(([suite, own]) => [suite, own.every(({ status }) => status === "passed")]));
}
