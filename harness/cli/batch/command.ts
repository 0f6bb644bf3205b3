import type { Argv, Options } from "yargs";
import { REVIEW_KINDS, type ReviewKind } from "../../classroom/review/kinds.ts";
import { GraderFault } from "../../model/fault.ts";
import { suggestion } from "../../model/suggestion.ts";
import {
  assignmentOption,
  configOption,
  entryOption,
  pointsOption,
  pythonOption,
  sandboxOption,
  seedOption,
  wholeNumber,
} from "../options.ts";

const text = (describe: string) =>
  ({ type: "string", requiresArg: true, describe }) as const satisfies Options;

function percentage(typed: string): number {
  if (/^\d+(\.\d+)?$/.test(typed) && Number(typed) <= 100) return Number(typed);
  throw new Error(`--late-penalty must be a number from 0 to 100, not "${typed}".`);
}

function holdingKinds(typed: string): ReviewKind[] {
  const known = Object.entries(REVIEW_KINDS).flatMap(([kind, { holds }]) => (holds ? [kind] : []));
  const kinds = typed.split(/[\s,]+/).filter(Boolean);
  const unknown = kinds.find((kind) => !known.includes(kind));
  if (unknown !== undefined)
    throw new Error(`--accept cannot be "${unknown}". ${suggestion(unknown, known)}`);
  return kinds as ReviewKind[];
}

/** Of a flag that comes twice the last counts, unless that would lose a decision. */
function joinRepeated(flags: Record<string, unknown>): void {
  for (const [name, values] of Object.entries(flags)) {
    if (name === "_" || !Array.isArray(values)) continue;
    if (["overrides", "extensions"].includes(name))
      throw new GraderFault(
        "usage",
        `--${name} takes one file. Give the others in runs of their own, since rows last.`,
      );
    flags[name] = name === "accept" ? values.join() : values.at(-1);
  }
}

export function addBatch(cli: Argv): Argv {
  return cli.command(
    "batch <path>",
    "Grade a whole class",
    (command) =>
      command
        .parserConfiguration({ "dot-notation": false })
        .middleware(joinRepeated, true)
        .positional("path", {
          type: "string",
          demandOption: true,
          describe:
            "A folder or zip file: a course site's download, git repositories, or a folder or file per student",
        })
        .options({
          assignment: assignmentOption,
          out: { ...text("A new folder for the results, or an earlier run's"), demandOption: true },
          roster: text("A CSV file of student and, if you like, name, group, login, email and repository"),
          points: pointsOption,
          missing: { ...text("What no submission gets (default: skip)"), choices: ["skip", "zero"] as const },
          deadline: text('Such as "2026-03-14 23:59" (local time) or 2026-03-14T23:59-05:00'),
          late: { ...text("What late work gets (default: flag)"), choices: ["flag", "zero"] as const },
          "late-penalty": {
            ...text("The percentage that late work loses for each day begun"),
            coerce: percentage,
          },
          extensions: text("A CSV file of student,deadline"),
          overrides: text("A CSV file of student,score,reason and, if you like, feedback"),
          accept: {
            ...text("Let held scores go out: kinds of doubt, with commas between them"),
            coerce: holdingKinds,
          },
          gradebook: text("The file of grades from Canvas, Moodle, Brightspace or Blackboard"),
          column: text("The gradebook's column for the scores"),
          replace: { type: "boolean", describe: "Let upload.csv replace grades that somebody else entered" },
          sources: { type: "boolean", describe: "Also write a folder of each student's graded code" },
          audit: {
            type: "boolean",
            describe: "Try those who passed on nearby cases, and list who differs. No score changes",
          },
          entry: entryOption,
          jobs: {
            ...text("How many to grade at once (default: one for each core)"),
            coerce: wholeNumber("jobs", 1, 1024),
          },
          seed: {
            ...seedOption,
            describe: "Seed for the random cases (default: a random one, kept for reruns)",
          },
          python: pythonOption,
          sandbox: sandboxOption,
          config: configOption,
        })
        .example("$0 batch submissions.zip -a lab02 --out grades", "Grade a download")
        .example(
          '$0 batch repos -a lab02 --out grades --deadline "2026-03-14 23:59"',
          "Grade what was committed in time",
        )
        .example(
          '$0 batch submissions.zip -a lab02 --out grades --gradebook export.csv --column "Lab 02"',
          "Make the files to upload",
        )
        .epilogue(
          "Run it again with the same --out to resume, to regrade, or to add a resubmission. Exits with 0 when every student has a verdict, and 2 otherwise.",
        ),
    async (flags) => {
      process.exitCode = await (await import("./run.ts")).batch({
        ...flags,
        latePenalty: flags["late-penalty"],
      });
    },
  );
}
