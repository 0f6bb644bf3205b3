import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type ClassRun, type Graded, gradeClass } from "../../classroom/class.ts";
import { renderDashboard } from "../../classroom/dashboard/render.ts";
import { isUnsettled } from "../../classroom/grade.ts";
import { OutputFolder } from "../../classroom/outputs/folder.ts";
import { fillGradebook } from "../../classroom/outputs/gradebook.ts";
import { renderGrades } from "../../classroom/outputs/grades.ts";
import { type Config, MAX_SEED, resolveSettings } from "../../model/settings.ts";
import { plural } from "../../model/text.ts";
import { COULD_NOT_GRADE } from "../exit.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { startProgress } from "./progress.ts";
import { changes, gradebookLines, paragraph, totals, unsettled } from "./summary.ts";

export interface BatchFlags extends Omit<Config, "schema" | "format" | "advice" | "limits"> {
  path: string;
  out: string;
  sandbox: boolean;
  config?: string;
}

export async function batch({ path, out, sandbox, ...flags }: BatchFlags): Promise<number> {
  const inputs = await readInputs(path, flags);
  const { config, assignment, download, candidates, notes } = inputs;
  const folder = new OutputFolder(out, assignment.id);
  const seed = config.seed ?? folder.earlier?.seed ?? randomInt(MAX_SEED + 1);
  const earlier = folder.earlier?.students ?? [];
  folder.claim({ assignment: assignment.id, seed, students: earlier });
  const found = `Found ${download.description}: ${plural(candidates.length, "student")}.`;
  process.stdout.write(paragraph([`${found} Grading ${assignment.id} with seed ${seed}.`, ...notes]));

  const settings = resolveSettings({ ...config, seed }, sandbox ? "required" : "preferred");
  const jobs = config.jobs ?? availableParallelism();
  const all = await gradeWithProgress(inputs, { settings, jobs, folder });
  const grades = all.map(({ grade }) => grade);
  const written = publish(inputs, all, folder, seed);
  const sections = [totals(all), changes(earlier, grades), unsettled(grades), ...written];
  process.stdout.write(sections.map((lines) => (lines.length > 0 ? `\n${paragraph(lines)}` : "")).join(""));
  folder.finish({
    assignment: assignment.id,
    seed,
    students: all.map(({ grade, stem }) => ({ id: grade.student, stem, score: grade.score })),
  });
  return grades.some(isUnsettled) ? COULD_NOT_GRADE : 0;
}

async function gradeWithProgress({ candidates }: Inputs, run: Omit<ClassRun, "onGraded">): Promise<Graded[]> {
  const progress = startProgress(candidates.length);
  const interrupt = (): void => {
    progress.stop();
    process.stderr.write("Stopped. Run the same command again to go on from here.\n");
    process.exit(COULD_NOT_GRADE);
  };
  process.once("SIGINT", interrupt);
  try {
    return await gradeClass(candidates, { ...run, onGraded: progress.advance });
  } finally {
    process.off("SIGINT", interrupt);
    progress.stop();
  }
}

/** Writes the files about the whole class. Returns paragraphs that tell of them. */
function publish(
  { assignment, download, gradebook, notes }: Inputs,
  all: Graded[],
  folder: OutputFolder,
  seed: number,
): string[][] {
  const grades = all.map(({ grade }) => grade);
  const filled = gradebook && fillGradebook(gradebook, grades, download.platform);
  folder.publish("grades.csv", [renderGrades(grades)]);
  if (filled !== undefined) folder.publish("gradebook.csv", [filled.bytes]);
  const about = { title: assignment.title, source: download.description, seed, notes };
  folder.publish(
    "index.html",
    renderDashboard(about, all, (student) => folder.verdictOf(student)),
  );
  const names = ["grades.csv", ...(filled ? ["gradebook.csv"] : []), "reports", "index.html"];
  const isStale = filled === undefined && existsSync(join(folder.path, "gradebook.csv"));
  return [
    filled === undefined ? [] : gradebookLines(filled),
    isStale
      ? ["gradebook.csv is from an earlier run. Give --gradebook and --column to bring it up to date."]
      : [],
    names.map((name) => `Wrote ${join(folder.path, name)}`),
  ];
}
