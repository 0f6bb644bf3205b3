// Reads all that the instructor gave, and checks it before anything is graded or written.
import { relative } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import { MAX_SCORE } from "../model/report.ts";
import type { Config } from "../model/settings.ts";
import { distinct } from "./collections.ts";
import { usualNames } from "./layouts/layout.ts";
import { type Download, recognise } from "./layouts/recognise.ts";
import { absentSubmissions, onceJoined, type Recollection, recall } from "./memory/recall.ts";
import type { BatchRun, PastSubmission } from "./memory/run-file.ts";
import { assign } from "./people/assign.ts";
import { merge } from "./people/merge.ts";
import { describeStudents, type Roll, rollOf, type Student } from "./people/roll.ts";
import type { Policy, Terms } from "./policy.ts";
import { DECISIONS, type ReviewItem } from "./results.ts";
import { compareFlags } from "./review/omissions.ts";
import { type Decision, type Exception, readExtensions, readOverrides } from "./tables/exceptions.ts";
import { type Gradebook, readGradebook, requireSameSite } from "./tables/gradebook.ts";
import { readRoster } from "./tables/roster.ts";
import { formatTime, localZone, type Moment, parseTime } from "./tables/time.ts";

/** A class, ready to be graded. */
export interface Course extends Pick<Roll, "students" | "unjoined"> {
  download: Download;
  /** The download's path from the output folder. */
  input: string;
  gradebook: Gradebook | undefined;
  policy: Policy;
  deadline: Moment | undefined;
  /** What earlier runs knew of each student, with this run's extensions and overrides in it. */
  memory: Recollection;
  rulings: Map<Student, Ruling>;
  /** The rows that fit nobody. */
  unused: { extensions: Exception<Moment>[]; overrides: Exception<Decision>[] };
  flags: ReturnType<typeof compareFlags>;
  /** An earlier run's submissions whose students are no longer in the class. */
  dormant: PastSubmission[];
  /** How the input was understood, and what of it could not be used. */
  notes: string[];
  /** What could not be joined to one person. */
  doubts: ReviewItem[];
}

/** A row of an overrides file. It `isNew` unless an earlier run had it. */
export interface Ruling {
  value: Decision;
  isNew: boolean;
}

export async function readCourse(
  path: string,
  out: string,
  config: Config,
  assignment: Assignment,
  earlier?: BatchRun,
): Promise<Course> {
  const deadline = config.deadline === undefined ? undefined : readDeadline(config.deadline);
  const policy = policyOf(config, deadline);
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
  const input = relative(out, path);
  const absent = absentSubmissions(earlier?.submissions ?? [], download, input);
  const known = earlier?.students ?? [];
  const roll = rollOf(people, [...download.submissions, ...absent], assignment.id, onceJoined(known));
  const { students, unjoined } = roll;
  const memory = recall(known, students);
  const [extensions, overrides] = [assign(extensionRows.rows, memory), assign(overrideRows.rows, memory)];
  const { rulings, notes: remembered } = applyExceptions(memory, extensions.values, overrides.values, policy);
  const unused = [...extensions.doubts, ...overrides.doubts];
  const moments = [deadline ?? [], extensionRows.rows.flatMap(({ value }) => value ?? [])].flat();
  const notes = [
    ...(deadline === undefined ? [] : [`The deadline is ${formatTime(deadline.end)}.`]),
    ...timeNotes(moments, download, gradebook, policy.terms),
    ...(download.strays.length === 0 ? [] : [`Not taken for a submission: ${download.strays.join(", ")}`]),
    ...[roster, extensionRows, overrideRows].flatMap((table) => table?.notes ?? []),
    ...distinct(unused.map(({ detail }) => detail)),
    ...remembered,
  ];
  const dormant = roll.dormant.flatMap(({ site, submitter, feedbackTo, past }) =>
    past ? [{ site, submitter, feedbackTo, past }] : [],
  );
  const doubts = [...unmerged, ...roll.doubts, ...unused];
  return {
    download,
    input,
    gradebook,
    students,
    unjoined,
    policy,
    deadline,
    memory,
    rulings,
    unused: { extensions: extensions.unused, overrides: overrides.unused },
    flags: compareFlags(earlier?.flags ?? {}, config, download.site),
    dormant,
    notes,
    doubts,
  };
}

/** Puts this run's rows in `memory`, where earlier runs' rows last until they are changed. */
function applyExceptions(
  memory: Recollection,
  extensions: Map<Student, Moment | null>,
  overrides: Map<Student, Decision | null>,
  { points }: Policy,
): Pick<Course, "rulings" | "notes"> {
  const rulings = new Map<Student, Ruling>();
  const kept: Record<"overrides" | "extensions", Student[]> = { overrides: [], extensions: [] };
  for (const [student, past] of memory.of) {
    const { decision: before, extension } = past;
    if (extensions.has(student)) past.extension = extensions.get(student)?.end;
    else if (extension !== undefined) kept.extensions.push(student);

    const value = overrides.has(student) ? overrides.get(student) : before?.value;
    if (!overrides.has(student) && before !== undefined && "score" in before.value) {
      if (before.points !== points)
        throw new GraderFault(
          "usage",
          `An earlier run's override for ${student.id} is out of ${before.points} points, and a pass is now worth ${points}. Give --points ${before.points}, or the override again.`,
        );
      kept.overrides.push(student);
    }
    if (value === null) past.accepted = [];
    const isNew = JSON.stringify(value) !== JSON.stringify(before?.value);
    past.decision = value ? { ...(!isNew && before), value, points } : undefined;
    if (value) rulings.set(student, { value, isNew });
  }
  const notes = Object.entries(kept)
    .filter(([, students]) => students.length > 0)
    .map(
      ([what, students]) =>
        `Earlier ${what} still apply to ${describeStudents(students)}. To take one back, write "${DECISIONS.undo}" in its row.`,
    );
  return { rulings, notes };
}

function policyOf(
  { points = MAX_SCORE, late, latePenalty, missing }: Config,
  deadline: Moment | undefined,
): Policy {
  if (late === "zero" && latePenalty !== undefined)
    throw new GraderFault("usage", "--late zero and --late-penalty contradict each other. Give one of them.");
  const terms = { deadline: deadline?.end, zeroIfLate: late === "zero", latePenalty };
  return { points, zeroIfMissing: missing === "zero", terms };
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
  terms: Terms,
): string[] {
  const hasDeadline =
    terms.deadline !== undefined || gradebook?.people.some(({ line }) => line?.timing?.dueAt);
  const isPunished = terms.zeroIfLate || terms.latePenalty !== undefined;
  // Asking for the zone's name takes as long as grading a student does.
  if (!hasDeadline && !isPunished && moments.length === 0) return [];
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
    moments.some(({ offset }) => offset === undefined) &&
      `A time with no zone is read in the local zone, ${localZone()}.`,
    moments.some(({ isWholeDay }) => isWholeDay) && "A date with no time is read as the end of that day.",
    (hasDeadline || site === "canvas") && ofSite[site],
    !hasDeadline && site !== "canvas" && "No deadline was given, so nothing in this input is late.",
  ];
  return notes.filter((note) => typeof note === "string");
}
