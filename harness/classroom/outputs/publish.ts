// Writes the files about the whole class.
import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import type { Config } from "../../model/settings.ts";
import type { Graded } from "../class.ts";
import { groupBy } from "../collections.ts";
import type { Course } from "../course.ts";
import { renderDashboard } from "../dashboard/html.ts";
import type { ClassResults, ReviewItem } from "../results.ts";
import { reviewClass } from "../review/review.ts";
import type { Gradebook } from "../tables/gradebook.ts";
import type { Pieces } from "./disk.ts";
import { lettersTo, renderFeedback } from "./feedback.ts";
import { type OutputFolder, SOURCES } from "./folder.ts";
import { fillGradebook } from "./gradebook.ts";
import type { Uploaded } from "./run-file.ts";
import { renderGrades, renderReview, renderSuites } from "./tables.ts";
import { type Entry, entriesOf, planUpload, renderUpload } from "./upload.ts";

export const FILES = {
  review: "review.csv",
  grades: "grades.csv",
  suites: "suites.csv",
  gradebook: "gradebook.csv",
  upload: "upload.csv",
  feedback: "feedback.zip",
  dashboard: "index.html",
};

export interface Published {
  names: string[];
  review: ReviewItem[];
  /** How many cells of `gradebook.csv` got a score, and how many rows `upload.csv` has. */
  filled: number;
  changed: number | undefined;
  /** Why a file was not written, or is out of date. */
  warnings: string[];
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
  all: Graded[],
  { grader, folder, config }: { grader: Grader; folder: OutputFolder; config: Config },
): Promise<Published> {
  const { gradebook, policy, download } = course;
  const { seed, advice } = grader.settings;
  const [assignment] = grader.assignments;
  const entries = entriesOf(all);
  const ours = uploadedEarlier(folder, all);
  const obstacle = gradebook && obstacleToUpload(gradebook, course);
  const plan =
    gradebook && !obstacle ? planUpload(gradebook, entries, ours, config.replace ?? false) : undefined;
  const review = reviewClass(all, [...course.doubts, ...(plan?.kept ?? [])]);
  // A report would contradict a grade that was kept, or a column that is out of other points.
  const letters = isOutOfOtherPoints(course)
    ? []
    : lettersTo(all, new Set(plan?.kept.map(({ student }) => student)));
  // Without a roster, a row stands for work or for a score, so that exit code 0 promises a score in every row.
  const listed = all.filter(
    ({ grade }) => course.hasRoster || grade.status !== "missing" || grade.score !== null,
  );
  const scored = assignment.suites.filter((suite) => !advice.includes(suite));
  const results: ClassResults = {
    title: assignment.title,
    source: download.description,
    seed,
    points: policy.points,
    scoresDocumentation: scored.includes("documentation"),
    notes: [...course.notes, ...(obstacle ? [obstacle] : [])],
    warnings: obstacle ? [obstacle] : [],
    command: "nimgrade batch",
    copies: [],
    students: all,
    review,
    workOf: (index) => workOf(all[index], folder),
  };

  // The record comes first: a score that is uploaded but not recorded would later pass for somebody else's.
  const students = all.map(({ grade, stem }) => ({ id: grade.student, stem, score: grade.score }));
  const uploaded = withChanges(ours, plan?.changes ?? []);
  await folder.record({
    assignment: assignment.id,
    seed,
    students: folder.earlier?.students ?? [],
    uploaded,
  });
  const files: [string, Pieces | undefined][] = [
    [FILES.grades, [renderGrades(listed.map(({ grade }) => grade))]],
    [FILES.review, [renderReview(review)]],
    [FILES.suites, [renderSuites(listed, scored)]],
    [
      FILES.gradebook,
      gradebook && [fillGradebook(gradebook, new Map(entries.map(({ line, score }) => [line.row, score])))],
    ],
    [FILES.upload, gradebook && plan && [renderUpload(gradebook, plan.changes)]],
    [FILES.feedback, letters.length > 0 ? renderFeedback(letters) : undefined],
    [FILES.dashboard, renderDashboard(results)],
  ];
  for (const [name, pieces] of files) {
    if (pieces !== undefined) await folder.publish(name, pieces);
    // An earlier run's upload must not pass for this one's.
    else if (name !== FILES.gradebook && folder.earlier?.uploaded !== undefined) folder.remove(name);
  }
  if (config.sources) folder.publishSources();
  await folder.finish({ assignment: assignment.id, seed, students, uploaded });

  const warnings = [
    obstacle,
    !gradebook &&
      folder.has(FILES.gradebook) &&
      `${FILES.gradebook} is from an earlier run. Give --gradebook and --column to renew it.`,
    !config.sources &&
      folder.has(SOURCES) &&
      `${SOURCES} is from an earlier run. Give --sources to renew it.`,
  ];
  return {
    names: [
      ...files.flatMap(([name, pieces]) => (pieces ? [name] : [])),
      "reports",
      ...(config.sources ? [SOURCES] : []),
    ],
    review,
    filled: entries.length,
    changed: plan?.changes.length,
    warnings: warnings.filter((it) => typeof it === "string"),
  };
}

function isOutOfOtherPoints({ gradebook, policy }: Course): boolean {
  return (gradebook?.form.maximum ?? policy.points) !== policy.points;
}

function obstacleToUpload(
  { path, names, column, form: { maximum = 0 } }: Gradebook,
  course: Course,
): string | undefined {
  const { policy, download } = course;
  const start = `${FILES.upload} was not written.`;
  if (download.submissions.some(({ submitter }) => submitter.isAnonymous))
    return `${start} The download's anonymous ids cannot be matched to the gradebook. Post the grades or turn anonymous grading off, and download again.`;
  if (!isOutOfOtherPoints(course)) return undefined;
  const remedy =
    maximum > 0 ? `Give --points ${maximum}` : "Set its points on the site, or give --points to match";
  return `${start} In ${path}, "${names[column]}" is out of ${maximum}, but a pass is worth ${policy.points}. ${remedy}. Until then there is no ${FILES.feedback} either, and ${FILES.gradebook} is not fit to upload.`;
}

/** A folder that is older than `upload.csv` wrote its scores to `gradebook.csv`. */
function uploadedEarlier(folder: OutputFolder, all: Graded[]): Uploaded[] {
  const { uploaded, students = [] } = folder.earlier ?? {};
  if (uploaded !== undefined || !folder.has(FILES.gradebook)) return uploaded ?? [];
  const scores = new Map(students.map(({ id, score }) => [id, score]));
  return all.flatMap(({ student, grade }) => {
    const [id, score] = [student.person?.line?.id, scores.get(grade.student)];
    return id !== undefined && typeof score === "number" ? [{ id, score }] : [];
  });
}

function withChanges(ours: Uploaded[], changes: Entry[]): Uploaded[] {
  const all = [...ours, ...changes.map(({ line, score }) => ({ id: line.id, score }))];
  return [...groupBy(all, ({ id, score }) => `${score} ${id}`).values()].map(([first]) => first);
}

function workOf(graded: Graded | undefined, folder: OutputFolder): ReturnType<ClassResults["workOf"]> {
  const submission = graded?.suites && graded.grade.submission;
  return submission ? folder.verdictsOf(submission)[0] : undefined;
}
