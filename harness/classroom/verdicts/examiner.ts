import { emptyHandedReport, errorReport, gradeSource, headingOf } from "../../grading/grade.ts";
import type { Grader } from "../../model/grader.ts";
import type { Source } from "../../model/source.ts";
import { codeOf, excerptsOf } from "../../source/excerpts.ts";
import { headerOf, shapeOf } from "../review/likeness.ts";
import { refuse } from "../sources/limits.ts";
import type { FileWork } from "../submission.ts";
import { type Digester, digestFiles } from "./digest.ts";
import { gather, refuseIfUnseen } from "./gather.ts";
import type { StoredVerdict } from "./verdict.ts";

/** Files to grade, or why there are none: through the student's doing (`absent`) or not (`refused`). */
export type Material = FileWork | { kind: "absent" | "refused"; reason: string };

export interface Examined {
  /** Its report has status `error` when there is no grade. */
  verdict: StoredVerdict;
  /** A stored verdict still held. */
  isReused: boolean;
  source?: Source;
}

export interface Examiner {
  /** Offers stored verdicts. One is used if neither its files nor the rules have changed. */
  recall(verdicts: StoredVerdict[]): void;
  /** It never rejects. */
  examine(read: () => Material | Promise<Material>): Promise<Examined>;
  faulty(error: unknown): Examined;
}

/** Grades the same files only once, so partners who hand in together should share one examiner. */
export function examinerFor(grader: Grader, digestRules: Digester): Examiner {
  const known = new Map<string, Omit<Examined, "source">>();

  function faulty(error: unknown): Examined {
    return {
      verdict: { sources: "", rules: "", report: errorReport(error, headingOf(grader)), excerpts: [] },
      isReused: false,
    };
  }

  async function examine(material: Material): Promise<Examined> {
    if (material.kind === "refused") refuse(material.reason);
    const isFiles = material.kind === "files";
    const collected = isFiles ? await gather(material, grader) : { files: new Map(), gaps: [] };
    const source: Source = {
      kind: "memory",
      files: collected.files,
      entry: isFiles ? material.entry : undefined,
    };
    const sources = digestFiles(collected, isFiles ? material.entry : material.reason);
    const earlier = known.get(sources);
    if (earlier !== undefined) return { ...earlier, source };

    const report = isFiles
      ? await gradeSource(grader, source)
      : emptyHandedReport({ kind: "missing-file", message: material.reason }, headingOf(grader));
    refuseIfUnseen(report, collected);
    const code = codeOf(grader.host.openFiles(source), report);
    const likeness = code && { shape: shapeOf(code, grader.assignments[0]), header: headerOf(code) };
    const verdict = {
      sources,
      rules: digestRules(report),
      report,
      excerpts: excerptsOf(code, report),
      ...likeness,
    };
    known.set(sources, { verdict, isReused: false });
    return { verdict, isReused: false, source };
  }

  return {
    recall(verdicts) {
      for (const verdict of verdicts)
        if (verdict.rules === digestRules(verdict.report))
          known.set(verdict.sources, { verdict, isReused: true });
    },
    async examine(read) {
      try {
        return await examine(await read());
      } catch (error) {
        return faulty(error);
      }
    },
    faulty,
  };
}
