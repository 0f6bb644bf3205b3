import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { BUILT_IN } from "../../../specs/index.ts";
import type { Candidate } from "../../classroom/class.ts";
import { type Download, recognise } from "../../classroom/layouts/recognise.ts";
import { fileStems } from "../../classroom/outputs/reports.ts";
import { assign, readExtensions, readOverrides } from "../../classroom/tables/exceptions.ts";
import { type Gradebook, readGradebook, requireSamePlatform } from "../../classroom/tables/gradebook.ts";
import { formatTime, localZone, type Moment, parseTime } from "../../classroom/tables/time.ts";
import { openGrader } from "../../grader.ts";
import type { Assignment } from "../../model/assignment.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import { loadConfig } from "../config.ts";

/** All that the instructor gave, read and checked before anything is graded or written. */
export interface Inputs {
  config: Config;
  assignment: Assignment;
  download: Download;
  candidates: Candidate[];
  gradebook: Gradebook | undefined;
  /** How the input was understood, and what of it could not be used. */
  notes: string[];
}

export async function readInputs(
  path: string,
  out: string,
  flags: Config & { config?: string },
): Promise<Inputs> {
  const config = loadConfig(flags, { path }, configFolder(path));
  if (config.assignment === undefined)
    throw new GraderFault("usage", `Name the assignment: ${BUILT_IN.map((id) => `-a ${id}`).join(" or ")}.`);
  const deadline = config.deadline === undefined ? undefined : readDeadline(config.deadline);
  const extensionRows = config.extensions === undefined ? [] : readExtensions(config.extensions);
  const overrideRows = config.overrides === undefined ? [] : readOverrides(config.overrides);
  const gradebook = openGradebook(config);
  const moments = [deadline ?? [], extensionRows.map(({ value }) => value)].flat();

  const download = await recognise(path, deadline !== undefined, out);
  if (gradebook !== undefined) requireSamePlatform(gradebook, download.platform);
  const students = download.submissions.map(({ student }) => student);
  const [extensions, overrides] = [assign(extensionRows, students), assign(overrideRows, students)];
  const stems = fileStems(students.map(({ id }) => id));
  const candidates = download.submissions.map((submission, index) => ({
    submission,
    stem: stems[index] ?? "",
    terms: {
      deadline: (extensions.values.get(submission.student) ?? deadline)?.at,
      hasExtension: extensions.values.has(submission.student),
      zeroIfLate: config.late === "zero",
      override: overrides.values.get(submission.student),
    },
  }));
  const notes = [
    ...(deadline === undefined ? [] : [`The deadline is ${formatTime(deadline.at)}.`]),
    ...timeNotes(moments, download, config),
    ...(download.strays.length === 0 ? [] : [`Not taken for a submission: ${download.strays.join(", ")}`]),
    ...extensions.warnings,
    ...overrides.warnings,
    ...(gradebook?.warnings ?? []),
  ];
  return {
    config,
    assignment: (await openGrader(resolveSettings(config))).assignments[0],
    download,
    candidates,
    gradebook,
    notes,
  };
}

/** The working directory, unless that is inside a submission, where a config file would be the student's. */
function configFolder(path: string): string {
  try {
    return realpathSync(".").startsWith(realpathSync(path) + sep) ? path : ".";
  } catch {
    return ".";
  }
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

function timeNotes(moments: Moment[], { platform }: Download, { late }: Config): string[] {
  const hasDeadline = moments.length > 0;
  const notes = [
    moments.some(({ isLocal }) => isLocal) &&
      `A time with no zone is read in the local zone, ${localZone()}.`,
    moments.some(({ isWholeDay }) => isWholeDay) && "A date with no time is read as the end of that day.",
    hasDeadline &&
      platform === "blackboard" &&
      `Blackboard's times have no zone, and are read in the local zone, ${localZone()}.`,
    hasDeadline &&
      platform === "canvas" &&
      "A Canvas download holds no times, so late means marked LATE by Canvas, with no extension.",
    hasDeadline &&
      ["moodle", "plain"].includes(platform) &&
      "These submissions hold no times, so who was late is not known.",
    !hasDeadline && late === "zero" && platform !== "canvas" && "No deadline was given, so nobody is late.",
  ];
  return notes.filter((note) => note !== false);
}
