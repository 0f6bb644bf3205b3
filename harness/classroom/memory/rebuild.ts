// Works out what earlier runs did from their outputs, where `run.json` is damaged or of the first format.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../model/report.ts";
import { isReport } from "../../model/schemas/validators.ts";
import { MAX_SEED } from "../../model/settings.ts";
import { groupBy } from "../collections.ts";
import { readIfThere } from "../outputs/disk.ts";
import { fileStems } from "../outputs/reports.ts";
import type { ReviewKind } from "../review/kinds.ts";
import { parseNumber, readTable, textAt, unguarded } from "../tables/table.ts";
import { unpackVerdicts, type VerdictFile } from "../verdicts/verdict.ts";
import type { BatchRun, PastStudent, PastSubmission } from "./run-file.ts";

export interface FirstFormat {
  assignment: string;
  seed: number;
  students: { id: string; score: number | null }[];
  /** By the id of the gradebook's row. Absent where the folder is older than `upload.csv`. */
  uploaded?: { id: string; score: number }[];
}

/** A row of `grades.csv`, by its columns' names. */
type GradeRow = (column: string) => string;

/** The doubts that a stored verdict does not show. */
const SHOWN_BY_INPUT: ReviewKind[] = ["no-grade", "maybe-submitted", "unknown-lateness", "other-branch"];

/** Undefined if `first` is unsound, or if without it nothing tells the assignment and the seed. */
export function rebuild(out: string, first?: FirstFormat): BatchRun | undefined {
  const files = first ? [] : filesIn(join(out, ".nimgrade/verdicts"), unpackVerdicts);
  const stored = files.flatMap(({ verdicts }) => verdicts.map(({ report }) => report));
  const { assignment, seed } = first ?? filesIn(join(out, "reports"), reportIn)[0] ?? stored[0] ?? {};
  const isSound = first === undefined || orNothing(() => isWhole(first));
  if (!isSound || typeof assignment !== "string" || seed === undefined) return undefined;

  const rows = orNothing(() => gradeRows(out)) ?? [];
  const byId = groupBy(rows, (row) => row("student"));
  const scores =
    first?.students ?? rows.map((row) => ({ id: row("student"), score: parseNumber(row("score")) ?? null }));
  const stems = fileStems(scores.map(({ id }) => id));
  const students = scores.map(({ id, score }, index): PastStudent => {
    const row = byId.get(id)?.[0];
    const released = score === null || row?.("held") ? [] : [score];
    return {
      keys: [`id ${id}`],
      row: {
        id,
        stem: stems[index] ?? "",
        score,
        held: row?.("held").includes("left-out") ? ["left-out"] : [],
      },
      hadWork: row !== undefined && row("status") !== "missing",
      decision: row && overrideIn(row),
      uploaded: first?.uploaded === undefined ? released : [],
      released: released.map((it) => ({ score: it })),
    };
  });
  const uploads = [...groupBy(first?.uploaded ?? [], ({ id }) => id)].map(([id, all]) => ({
    keys: [`row ${id}`],
    uploaded: all.map(({ score }) => score),
  }));
  const submissions = submissionsIn(files, rows);
  const flags = { extensions: "--extensions, if there were any" };
  return {
    assignment,
    seed,
    inputs: [""],
    flags,
    students: [...students, ...uploads],
    submissions,
    sources: {},
  };
}

function isWhole({ seed, students, uploaded = [] }: FirstFormat): boolean {
  const isScore = ({ id, score }: FirstFormat["students"][number]): boolean =>
    typeof id === "string" && (score === null || typeof score === "number");
  return Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED && [...students, ...uploaded].every(isScore);
}

function gradeRows(out: string): GradeRow[] {
  const { names, rows } = readTable(join(out, "grades.csv"), (it) => it.includes("graded_score"), "");
  return rows.map((row) => (column) => unguarded(textAt(row, names.indexOf(column))));
}

function overrideIn(row: GradeRow): PastStudent["decision"] {
  const score = parseNumber(row("override"));
  const reason = /^Override \(.*?\): (.*?)\.(?= Failed "| Nothing was| \d+ days? late| Late work|$)/.exec(
    row("reason"),
  );
  if (score === undefined) return undefined;
  return { value: { score, reason: reason?.[1] ?? "" }, points: parseNumber(row("points")) ?? 10 };
}

/** Older verdict files do not say whose they are, but `grades.csv` does. */
function submissionsIn(files: VerdictFile[], rows: GradeRow[]): PastSubmission[] {
  const withWork = rows.filter((row) => row("status") !== "missing");
  const bySubmission = groupBy(withWork, (row) => row("submission") || row("student"));
  const pastOf = (id: string): PastSubmission["past"] => {
    const row = bySubmission.get(id)?.[0];
    const held = SHOWN_BY_INPUT.filter((kind) => row?.("held").includes(kind));
    const detail = `The submission ${id} was held for this before run.json was damaged. Grade it again.`;
    return {
      input: "",
      endsLate: row?.("late") === "yes",
      doubts: Object.fromEntries(held.map((it) => [it, detail])),
    };
  };
  const named = files.flatMap(({ of }) => (of ? [{ ...of, past: pastOf(of.submitter.id) }] : []));
  const known = new Set(named.map(({ submitter }) => submitter.id));
  const others = [...bySubmission].filter(([id]) => !known.has(id));
  return [
    ...named,
    ...others.map(
      ([id, owners]): PastSubmission => ({
        site: "plain",
        submitter: { id, name: owners[0]("name") },
        past: {
          ...pastOf(id),
          owners: owners.map((row) => ({ id: row("student"), name: row("roster_name") || row("name") })),
        },
      }),
    ),
  ];
}

function reportIn(text: string): Report | undefined {
  const report: unknown = orNothing(() => JSON.parse(text));
  return isReport(report) ? report : undefined;
}

function filesIn<T>(folder: string, read: (text: string) => T | undefined): T[] {
  const names = orNothing(() => readdirSync(folder).sort()) ?? [];
  return names
    .filter((it) => it.endsWith(".json"))
    .flatMap((it) => read(readIfThere(join(folder, it)) ?? "") ?? []);
}

/** Any of these files may be damaged too. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
