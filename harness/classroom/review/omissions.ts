// What the instructor may have meant to give, and did not: a setting that earlier runs had, or a row that fits nobody.
// Either puts in doubt each score that it could change.
import { distance } from "fastest-levenshtein";
import type { Config } from "../../model/settings.ts";
import { shellWord } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import type { Course } from "../course.ts";
import { wordsOf } from "../people/person.ts";
import type { ReviewItem } from "../results.ts";
import type { Site } from "../submission.ts";
import type { Exception } from "../tables/exceptions.ts";

/** The settings on which scores rest, each in the words that give it. */
export type Flags = Partial<Record<keyof ReturnType<typeof allFlags> | "extensions", string>>;

function allFlags(config: Config) {
  const flag = (name: string, value: string | number | undefined): string | undefined =>
    value === undefined ? undefined : `--${name} ${shellWord(String(value))}`;
  const setting = (name: keyof Config): string | undefined =>
    config[name] === undefined ? undefined : `"${name}" in its config`;
  return {
    deadline: flag("deadline", config.deadline),
    late: flag("late-penalty", config.latePenalty) ?? flag("late", config.late),
    points: flag("points", config.points),
    entry: flag("entry", config.entry),
    python: flag("python", config.python),
    roster: flag("roster", config.roster),
    gradebook: flag("gradebook", config.gradebook),
    options: setting("options"),
    reference: setting("reference"),
    advice: setting("advice"),
    limits: setting("limits"),
  };
}

/** Sorts `earlier` flags and this run's into those that are in force, and those that this run has left out. */
export function compareFlags(earlier: Flags, config: Config, site: Site): { inForce: Flags; leftOut: Flags } {
  const given = Object.entries(allFlags(config)).filter(([, words]) => words !== undefined);
  const others = Object.entries(earlier).filter(
    ([name]) => !given.some(([it]) => it === name) && config[name as keyof Config] === undefined,
  );
  // Plain folders hold no times, so a resubmission is graded without the class's deadline.
  const rests = ([name]: [string, string]): boolean =>
    site === "plain" && ["deadline", "late"].includes(name);
  return {
    inForce: Object.fromEntries([...others.filter(rests), ...given]),
    leftOut: Object.fromEntries(others.filter((it) => !rests(it))),
  };
}

export function doubtsOfOmissions(graded: Graded, { flags, unused }: Course): ReviewItem[] {
  const { student, score, points } = graded.grade;
  if (score === null) return [];
  const leftOut = Object.entries(flags.leftOut).filter(([name]) => mayRestOn(name, graded));
  const words = leftOut.map(([, words]) => words).join(", ");
  // Absent work keeps the terms of the last run that had it, so only its own input can settle it.
  const lacked = graded.past.row?.held.includes("left-out") ? graded.counted?.past?.lacked : undefined;
  const row = [
    ...(losesByLateness(graded) ? unused.extensions : []),
    ...unused.overrides.filter((it) => {
      const meant = it.value && "score" in it.value ? it.value.score : score;
      // A slip in one id should not keep back all who passed.
      return meant !== score && (score < points || resembles(it, graded));
    }),
  ][0];
  const items: (ReviewItem | false)[] = [
    Boolean(words || lacked) && {
      student,
      kind: "left-out",
      detail: words
        ? `This run lacks ${words}, on which the earlier scores rest.`
        : `The last run that had this work lacked ${lacked}. Grade that input again.`,
    },
    row !== undefined && {
      student,
      kind: "unused-row",
      detail: `${row.place} has the id "${row.student}", which is nobody's, and may be meant for them.`,
    },
  ];
  return items.filter((it) => it !== false);
}

function mayRestOn(flag: string, graded: Graded): boolean {
  const { row } = graded.past;
  if (flag === "extensions" && !losesByLateness(graded)) return false;
  if (flag === "late" && graded.grade.late === false) return false;
  if (row?.held.includes("left-out")) return true;
  // Only the gradebook tells who is excused, or has a grade that somebody else entered.
  if (flag === "gradebook") return row?.score === null ? graded.isReused : !!row?.held.includes("kept-grade");
  return row?.score !== graded.grade.score;
}

/** More time could raise the score. */
function losesByLateness({ grade: { late, score, points } }: Graded): boolean {
  return late !== false && score !== points;
}

function resembles({ student: typed }: Exception<unknown>, { ids, grade }: Graded): boolean {
  const names = wordsOf(grade.rosterName ?? grade.name);
  return (
    ids.some((id) => isSlip(id.toLowerCase(), typed.toLowerCase())) ||
    wordsOf(typed).some((word) => names.includes(word))
  );
}

/** One wrong character, or two that are swapped. Two wrong ones would fit a whole class of ids in sequence. */
function isSlip(id: string, typed: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");
  return distance(id, typed) <= (sorted(id) === sorted(typed) ? 2 : 1);
}
