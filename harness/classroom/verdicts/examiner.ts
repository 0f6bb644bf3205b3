import { emptyHandedReport, errorReport, gradeSource, headingOf } from "../../grading/grade.ts";
import type { Grader } from "../../model/grader.ts";
import type { Report } from "../../model/report.ts";
import type { Source } from "../../model/source.ts";
import { codeOf, excerptsOf } from "../../source/excerpts.ts";
import { headerOf, shapeOf } from "../review/likeness.ts";
import { refuse } from "../sources/limits.ts";
import type { FileWork } from "../submission.ts";
import { gather, refuseIfUnseen } from "./gather.ts";
import { digest, digestSnapshot, type Snapshot, type StoredVerdict } from "./verdict.ts";

/** Files to grade, or why there are none: through the student's doing (`absent`) or not (`refused`). */
export type Material =
  FileWork | { kind: "snapshot"; snapshot: Snapshot } | { kind: "absent" | "refused"; reason: string };

/** Digests all that a report rests on, other than the student's files. */
type Digester = (report: Report) => string;

export interface Examined {
  /** Its report has status `error` when there is no grade. */
  verdict: StoredVerdict;
  /** A stored verdict still held. */
  isReused: boolean;
  snapshot?: Snapshot;
}

export interface Examiner {
  /** Offers stored verdicts. One is used if neither its files nor the rules have changed. */
  recall(verdicts: StoredVerdict[]): void;
  isCurrent(verdict: StoredVerdict): boolean;
  /** It never rejects. */
  examine(read: () => Material | Promise<Material>): Promise<Examined>;
  faulty(error: unknown): Examined;
}

export function rulesDigester(grader: Grader): Digester {
  const { seed, advice, limits, entry, options, python } = grader.settings;
  const shared = digest([grader.fingerprint(), seed, advice.toSorted(), limits, entry, options]);
  const forPython = digest([shared, python]);
  return (report) => (report.submission.language === "python" ? forPython : shared);
}

export function sourceOf({ files, entry }: Snapshot): Source {
  return { kind: "memory", files, entry };
}

/** Grades the same files only once, so partners who hand in together should share one examiner. */
export function examinerFor(grader: Grader, digestRules: Digester): Examiner {
  const known = new Map<string, Omit<Examined, "snapshot">>();
  const isCurrent = ({ rules, report }: StoredVerdict): boolean => rules === digestRules(report);

  function faulty(error: unknown): Examined {
    return {
      verdict: { sources: "", rules: "", report: errorReport(error, headingOf(grader)), excerpts: [] },
      isReused: false,
    };
  }

  async function snapshotOf(material: Material): Promise<Snapshot> {
    if (material.kind === "snapshot") return material.snapshot;
    if (material.kind === "files") return { ...(await gather(material, grader)), entry: material.entry };
    if (material.kind === "refused") refuse(material.reason);
    return { files: new Map(), gaps: [], absence: material.reason };
  }

  async function examine(snapshot: Snapshot): Promise<Examined> {
    const [source, sources] = [sourceOf(snapshot), digestSnapshot(snapshot)];
    const earlier = known.get(sources);
    if (earlier !== undefined) return { ...earlier, snapshot };

    const report =
      snapshot.absence === undefined
        ? await gradeSource(grader, source)
        : emptyHandedReport({ kind: "missing-file", message: snapshot.absence }, headingOf(grader));
    refuseIfUnseen(report, snapshot);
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
    return { verdict, isReused: false, snapshot };
  }

  return {
    recall(verdicts) {
      for (const verdict of verdicts.filter(isCurrent))
        known.set(verdict.sources, { verdict, isReused: true });
    },
    async examine(read) {
      try {
        return await examine(await snapshotOf(await read()));
      } catch (error) {
        return faulty(error);
      }
    },
    isCurrent,
    faulty,
  };
}
