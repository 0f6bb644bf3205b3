import { readFileSync } from "node:fs";
import { errorReport } from "../../grading/grade.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Sealed } from "../../model/grader.ts";
import type { Report } from "../../model/report.ts";
import { DEFAULT_SEED } from "../../model/settings.ts";
import { jsonText } from "../../model/text.ts";
import { packagePath } from "../../runtimes/node/installation.ts";

export interface BundleFile {
  content: string | Uint8Array;
  /** A `script` is executable. A `draft` is the instructor's to edit, and is never written over. A `list` keeps their lines. */
  role?: "script" | "draft" | "list";
}

/** Files by their path, with `/`. */
export type Bundle = Record<string, BundleFile>;

/** What one grading platform needs of a bundle. */
export interface Platform {
  title: string;
  /** Anyone can download the bundle, so it may hold no secret. */
  isPublic: boolean;
  /** The folder of the bundle that holds the grader and its config. */
  home: string;
  /** What the platform reads once the entry script has ended. */
  resultFile: string;
  /** Where the platform shows Markdown. */
  summaryFile?: string;
  hasWholePoints?: true;
  /** The most that the platform takes, as `tar -czf` packs it. Its entry script must unpack the large files. */
  mostBytes?: number;
  /** `requirements` are the Python packages that the assignment names and the bundle does not carry. */
  ownFiles(assignment: Sealed["assignment"], requirements: string[]): Bundle;
  /** How those packages come to be installed. */
  howToInstall: string;
  /** What to do with the bundle. */
  nextStep(points: number): string;
}

/** One of the files in `harness/distribution/platforms/files`. */
export function shipped(name: string, role?: BundleFile["role"]): BundleFile {
  return { content: readFileSync(packagePath("dist/platforms", name)), role };
}

export function jsonFile(value: object, role?: BundleFile["role"]): BundleFile {
  return { content: jsonText(value), role };
}

/** What an entry script reports before grading starts, in case it never ends. */
export function unfinishedReport(assignment: string): Report {
  const message =
    "The grader stopped before it had finished. Submit again, and tell your instructor if this repeats.";
  return errorReport(new GraderFault("environment", message), { assignment, seed: DEFAULT_SEED });
}
