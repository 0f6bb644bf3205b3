import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { type ClassRun, type Graded, gradeClass } from "../../classroom/class.ts";
import { isUnsettled } from "../../classroom/grade.ts";
import { OutputFolder } from "../../classroom/outputs/folder.ts";
import { type Config, MAX_SEED, resolveSettings } from "../../model/settings.ts";
import { plural } from "../../model/text.ts";
import { COULD_NOT_GRADE } from "../exit.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { startProgress } from "./progress.ts";
import { protectInputs, publish } from "./publish.ts";
import { changes, paragraph, totals, unsettled } from "./summary.ts";

export interface BatchFlags extends Omit<Config, "schema" | "format" | "advice" | "limits"> {
  path: string;
  out: string;
  sandbox: boolean;
  config?: string;
}

export async function batch({ path, out, sandbox, ...flags }: BatchFlags): Promise<number> {
  const inputs = await readInputs(path, out, flags);
  const { config, assignment, download, candidates, notes } = inputs;
  protectInputs(config, out);
  const folder = new OutputFolder(out, assignment.id);
  const seed = config.seed ?? folder.earlier?.seed ?? randomInt(MAX_SEED + 1);
  const earlier = folder.earlier?.students ?? [];
  folder.claim({ assignment: assignment.id, seed, students: earlier });
  const found = `Found ${download.description}: ${plural(candidates.length, "student")}.`;
  process.stdout.write(paragraph([`${found} Grading ${assignment.id} with seed ${seed}.`, ...notes]));

  const settings = resolveSettings({ ...config, seed }, sandbox ? "required" : "preferred");
  const jobs = config.jobs ?? availableParallelism();
  const all = await gradeWithProgress(inputs, { assignment, settings, jobs, folder });
  const grades = all.map(({ grade }) => grade);
  const written = publish(inputs, all, folder, settings);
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
