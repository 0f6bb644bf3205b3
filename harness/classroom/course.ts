// Reads all that the instructor gave, and checks it before anything is graded or written.
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import { MAX_SCORE } from "../model/report.ts";
import type { Config } from "../model/settings.ts";
import { usualNames } from "./layouts/layout.ts";
import { type Download, recognise } from "./layouts/recognise.ts";
import { assign } from "./people/assign.ts";
import { merge } from "./people/merge.ts";
import { rollOf, type Student } from "./people/roll.ts";
import type { Policy } from "./policy.ts";
import type { Override, ReviewItem } from "./results.ts";
import { readExtensions, readOverrides } from "./tables/exceptions.ts";
import { type Gradebook, readGradebook, requireSameSite } from "./tables/gradebook.ts";
import { readRoster } from "./tables/roster.ts";
import { formatTime, localZone, type Moment, parseTime } from "./tables/time.ts";

/** A class, ready to be graded. */
export interface Course {
  download: Download;
  gradebook: Gradebook | undefined;
  hasRoster: boolean;
  /** Sorted by id. */
  students: Student[];
  policy: Policy;
  deadline: Moment | undefined;
  extensions: Map<Student, Moment>;
  overrides: Map<Student, Override>;
  /** How the input was understood, and what of it could not be used. */
  notes: string[];
  /** What could not be joined to one person. */
  doubts: ReviewItem[];
}

export async function readCourse(
  path: string,
  out: string,
  config: Config,
  assignment: Assignment,
): Promise<Course> {
  const policy = policyOf(config);
  const deadline = config.deadline === undefined ? undefined : readDeadline(config.deadline);
  const [extensionRows, overrideRows] = [
    readExtensions(config.extensions),
    readOverrides(config.overrides, policy.points),
  ];
  const roster = config.roster === undefined ? undefined : readRoster(config.roster);
  const gradebook = openGradebook(config);
  if (policy.zeroIfMissing && roster === undefined && gradebook === undefined)
    throw new GraderFault(
      "usage",
      "--missing zero needs --roster or --gradebook, to know who is in the class.",
    );

  const download = await recognise(path, {
    isUsualName: usualNames(assignment),
    hasDeadline: deadline !== undefined,
    out,
  });
  if (gradebook !== undefined && roster === undefined) requireSameSite(gradebook, download.site);
  const { people, doubts: unmerged } = merge(roster?.people ?? [], gradebook?.people ?? []);
  const { students, doubts: unjoined } = rollOf(people, download.submissions, assignment.id);
  const [extensions, overrides] = [assign(extensionRows.rows, students), assign(overrideRows.rows, students)];
  const unused = [...extensions.doubts, ...overrides.doubts];
  const moments = [deadline ?? [], extensionRows.rows.map(({ value }) => value)].flat();
  const notes = [
    ...(deadline === undefined ? [] : [`The deadline is ${formatTime(deadline.at)}.`]),
    ...timeNotes(moments, download, gradebook, policy),
    ...(download.strays.length === 0 ? [] : [`Not taken for a submission: ${download.strays.join(", ")}`]),
    ...[roster, extensionRows, overrideRows].flatMap((table) => table?.notes ?? []),
    ...unused.map(({ detail }) => detail),
  ];
  return {
    download,
    gradebook,
    hasRoster: roster !== undefined,
    students,
    policy,
    deadline,
    extensions: extensions.values,
    overrides: overrides.values,
    notes,
    doubts: [...(roster?.doubts ?? []), ...unmerged, ...unjoined, ...unused],
  };
}

function policyOf({ points = MAX_SCORE, late, latePenalty, missing }: Config): Policy {
  if (late === "zero" && latePenalty !== undefined)
    throw new GraderFault("usage", "--late zero and --late-penalty contradict each other. Give one of them.");
  return { points, zeroIfLate: late === "zero", latePenalty, zeroIfMissing: missing === "zero" };
}

function readDeadline(typed: string): Moment {
  const moment = parseTime(typed);
  if ("problem" in moment) throw new GraderFault("usage", `The deadline "${typed}" ${moment.problem}.`);
  return moment;
}

function openGradebook({ gradebook, column }: Config): Gradebook | undefined {
  if (gradebook !== undefined && column !== undefined) return readGradebook(gradebook, column);
  if (gradebook === undefined && column === undefined) return undefined;
  throw new GraderFault(
    "usage",
    "--gradebook and --column go together: the file, and the column in it to fill.",
  );
}

function timeNotes(
  moments: Moment[],
  { site }: Download,
  gradebook: Gradebook | undefined,
  policy: Policy,
): string[] {
  const hasDeadline = moments.length > 0;
  const isPunished = policy.zeroIfLate || policy.latePenalty !== undefined;
  // Asking for the zone's name takes as long as grading a student does.
  if (!hasDeadline && !isPunished) return [];
  const inLocalZone = (whose: string): string =>
    `${whose} times have no zone, and are read in the local zone, ${localZone()}.`;
  const ofSite: Partial<Record<Download["site"], string>> = {
    canvas: "A Canvas download holds no times, so late means marked LATE by Canvas, with no extension.",
    moodle:
      gradebook?.form.site === "moodle"
        ? inLocalZone("The worksheet's")
        : "A Moodle download holds no times. Give its grading worksheet as --gradebook to know who was late.",
    blackboard: `Blackboard's times are read in the zone that each receipt names, or else in the local zone, ${localZone()}.`,
    brightspace: inLocalZone("Brightspace's"),
    autolab: "These submissions hold no times, so who was late is not known.",
    plain: "These submissions hold no times, so who was late is not known.",
  };
  const notes = [
    moments.some(({ isLocal }) => isLocal) &&
      `A time with no zone is read in the local zone, ${localZone()}.`,
    moments.some(({ isWholeDay }) => isWholeDay) && "A date with no time is read as the end of that day.",
    (hasDeadline || site === "canvas") && ofSite[site],
    !hasDeadline && site !== "canvas" && "No deadline was given, so nobody is late.",
  ];
  return notes.filter((note) => typeof note === "string");
}
