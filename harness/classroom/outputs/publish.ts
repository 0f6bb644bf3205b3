// Decides what goes out, and writes the files about the whole class.

import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import type { Config } from "../../model/settings.ts";
import type { Graded, GradedClass } from "../class.ts";
import type { Course } from "../course.ts";
import { renderDashboard } from "../dashboard/html.ts";
import type { PastStudent } from "../memory/run-file.ts";
import type { ClassResults, ReviewItem } from "../results.ts";
import { doubtsOfReference } from "../review/audit.ts";
import {
  changesCell,
  hasNews,
  keptGrade,
  lowered,
  oldOverride,
  possibleUploads,
  releaseOf,
} from "../review/changes.ts";
import { goesOut, hold } from "../review/hold.ts";
import type { ReviewKind } from "../review/kinds.ts";
import { doubtsOfOmissions } from "../review/omissions.ts";
import { compareStudents, inOrder } from "../review/review.ts";
import { zoneOf } from "../tables/time.ts";
import { digest } from "../verdicts/verdict.ts";
import type { Pieces } from "./disk.ts";
import { lettersTo, renderFeedback } from "./feedback.ts";
import { type OutputFolder, SOURCES } from "./folder.ts";
import { saveReports } from "./reports.ts";
import { renderGrades, renderReview, renderSuites } from "./tables.ts";
import { importTraps, renderUpload } from "./upload.ts";

export const FILES = {
  review: "review.csv",
  grades: "grades.csv",
  suites: "suites.csv",
  upload: "upload.csv",
  feedback: "feedback.zip",
  dashboard: "index.html",
};

export interface Publication {
  grader: Grader;
  folder: OutputFolder;
  config: Config;
  /** The kinds of doubt that hold no score in this run. */
  accept: ReviewKind[];
  command: string;
  /** What an audit has found. */
  audited?: ReviewItem[];
}

export interface Published extends Pick<ClassResults, "review" | "warnings"> {
  names: string[];
  students: Graded[];
  /** How many grades `upload.csv` changes. Undefined if it was not written. */
  changed: number | undefined;
}

/** Throws if something that the instructor gave is where this run would write. */
export function protectInputs(
  download: string,
  { extensions, overrides, gradebook, roster, sources }: Config,
  out: string,
): void {
  const names = [...Object.values(FILES), ...(sources ? [SOURCES] : [])];
  const outputs = names.map((name) => join(out, name)).filter(existsSync);
  const isOutput = (input: string): boolean =>
    outputs.some((it) => (realpathSync(input) + sep).startsWith(realpathSync(it) + sep));
  const doomed = [download, extensions, overrides, gradebook, roster].find(
    (input) => input !== undefined && isOutput(input),
  );
  if (doomed !== undefined)
    throw new GraderFault("usage", `${doomed} would be overwritten by this run. Move it out of ${out}.`);
}

export async function publish(
  course: Course,
  graded: GradedClass,
  publication: Publication,
): Promise<Published> {
  const { grader, folder, config, accept, command, audited = [] } = publication;
  const { gradebook, policy, download, deadline } = course;
  const [{ title, suites }] = grader.assignments;
  const obstacle = obstacleToUpload(course);
  const { items, copies } = compareStudents(graded.students);
  const kept = obstacle || config.replace ? [] : graded.students.flatMap(keptGrade);
  const ofReference = doubtsOfReference(graded.students, folder);
  const ofReruns = graded.students.flatMap((it) => [...doubtsOfOmissions(it, course), ...oldOverride(it)]);
  const doubts = [course.doubts, items, ofReference, ofReruns, audited, kept].flat();
  const decided = hold(graded.students, doubts, accept);
  const students = decided.students.map((it) => (it.grade.held.length > 0 ? markedAsHeld(it, folder) : it));
  // A report would contradict a column that is out of other points.
  const going = isOutOfOtherPoints(course) ? [] : students.filter(goesOut);
  const book = gradebook && !obstacle ? digest(gradebook.rows) : undefined;
  const review = inOrder([...decided.open, ...going.flatMap((it) => lowered(it, book))]);

  const told = book === undefined ? going : going.filter((it) => hasNews(it, book));
  const changes = book === undefined ? [] : going.filter((it) => changesCell(it, book));
  const rows = gradebook?.form.feedback && book !== undefined ? told : changes;
  const letters = lettersTo(students, new Set(told));
  const [isGoing, isChange] = [new Set(going), new Set(changes)];
  const records = students.map((it) => recordOf(it, isChange.has(it), isGoing.has(it), book));
  // The record comes first: a score that is uploaded but not recorded would later pass for somebody else's.
  const uploads = students.map(({ past }, index) => ({ ...past, uploaded: records[index]?.uploaded }));
  if (changes.length > 0) await folder.record({ students: [...uploads, ...course.memory.others] });

  const warnings = [
    ...(obstacle ? [obstacle] : []),
    ...(gradebook ? importTraps(gradebook, rows) : []),
    ...leftovers(folder, config),
    ...(config.sources ? await folder.publishSources() : []),
  ];
  const scored = suites.filter((suite) => !grader.settings.advice.includes(suite));
  const results: ClassResults = {
    title,
    source: download.description,
    seed: grader.settings.seed,
    points: policy.points,
    scoresDocumentation: scored.includes("documentation"),
    notes: course.notes,
    warnings,
    timeZone: deadline && zoneOf(deadline),
    command,
    overridesPath: config.overrides,
    students,
    review,
    copies,
    workOf: (index) => workOf(students[index], folder),
  };
  const grades = students.map(({ grade }) => grade);
  const files: [string, Pieces | undefined][] = [
    [FILES.grades, [renderGrades(grades)]],
    [FILES.review, [renderReview(review, grades)]],
    [FILES.suites, [renderSuites(students, scored)]],
    [FILES.upload, gradebook && !obstacle ? [renderUpload(gradebook, rows)] : undefined],
    [FILES.feedback, letters.length > 0 ? renderFeedback(letters) : undefined],
    [FILES.dashboard, renderDashboard(results)],
  ];
  for (const [name, pieces] of files) {
    // An earlier run's upload must not pass for this one's.
    if (pieces === undefined) folder.remove(name);
    else await folder.publish(name, pieces);
  }
  const { inForce, leftOut } = course.flags;
  const flags = accept.includes("left-out") ? inForce : { ...inForce, ...leftOut };
  await folder.finish(course.input, course.memory.others, {
    flags,
    students: records,
    submissions: graded.submissions,
  });

  const names = files.flatMap(([name, pieces]) => (pieces ? [name] : []));
  const changed = book === undefined ? undefined : changes.length;
  return {
    names: [...names, "reports", ...(config.sources ? [SOURCES] : [])],
    students,
    review,
    warnings,
    changed,
  };
}

function markedAsHeld(graded: Graded, folder: OutputFolder): Graded {
  const text = saveReports(
    folder,
    graded.stem,
    workOf(graded, folder)?.report,
    graded.grade,
    graded.feedback,
  );
  return { ...graded, text };
}

function recordOf(
  graded: Graded,
  isUploaded: boolean,
  isReleased: boolean,
  book: string | undefined,
): PastStudent {
  const { grade, stem, past } = graded;
  const { student: id, score, held, status, gradedScore } = grade;
  const { decision, released = [] } = past;
  const uploaded = possibleUploads(graded);
  return {
    ...past,
    row: { id, stem, score, held },
    hadWork: past.hadWork || status !== "missing",
    decision: decision && { wasPassing: Boolean(gradedScore), ...decision },
    uploaded: isUploaded && score !== null ? [...uploaded.filter((it) => it !== score), score] : uploaded,
    uploadedOver: isUploaded ? book : past.uploadedOver,
    released: isReleased
      ? [...released.filter((it) => it.score !== score), releaseOf(graded, book)]
      : released,
  };
}

function isOutOfOtherPoints({ gradebook, policy }: Course): boolean {
  return gradebook?.form.scale !== undefined || (gradebook?.form.maximum ?? policy.points) !== policy.points;
}

function obstacleToUpload(course: Course): string | undefined {
  const { gradebook, policy, download } = course;
  if (gradebook === undefined) return undefined;
  const { path, names, column, form } = gradebook;
  const { maximum = 0, scale } = form;
  const start = `${FILES.upload} was not written.`;
  if (download.submissions.some(({ submitter }) => submitter.isAnonymous))
    return `${start} The download's anonymous ids cannot be matched to the gradebook. Post the grades or turn anonymous grading off, and download again.`;
  if (!isOutOfOtherPoints(course)) return undefined;
  const problem =
    scale === undefined
      ? `is out of ${maximum}, but a pass is worth ${policy.points}. ${maximum > 0 ? `Give --points ${maximum}` : "Set its points on the site, or give --points to match"}`
      : `is graded on the scale "${scale}", and Moodle would drop a number. Set the assignment's type of grade to points, and download the worksheet again`;
  return `${start} In ${path}, "${names[column]}" ${problem}. Until then there is no ${FILES.feedback} either.`;
}

function leftovers(folder: OutputFolder, { sources }: Config): string[] {
  const warnings = [
    folder.has("gradebook.csv") &&
      `gradebook.csv in ${folder.path} is not this run's. Upload only ${FILES.upload}.`,
    !sources && folder.has(SOURCES) && `${SOURCES} is from an earlier run. Give --sources to renew it.`,
  ];
  return warnings.filter((it) => it !== false);
}

function workOf(graded: Graded | undefined, folder: OutputFolder): ReturnType<ClassResults["workOf"]> {
  return graded?.counted && folder.verdictsOf(graded.counted)[0];
}
