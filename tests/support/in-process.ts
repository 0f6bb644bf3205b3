// Grades files that a test makes, without starting a command.
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import type { Grader } from "../../harness/model/grader.ts";
import type { Report } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";

const graders = new Map<string, Promise<Grader>>();

export async function gradeFiles(
  assignment: string,
  files: Record<string, string | Uint8Array>,
  python?: string,
): Promise<Report> {
  const key = `${assignment} ${python}`;
  const grader = graders.get(key) ?? openGrader(resolveSettings({ assignment, python }));
  graders.set(key, grader);
  const saved = Object.entries(files).map(([path, data]) => [path, Buffer.from(data)] as const);
  return gradeSource(await grader, { kind: "memory", files: new Map(saved) });
}
