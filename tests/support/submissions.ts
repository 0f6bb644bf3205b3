import { expect } from "vitest";
import { grade } from "../../harness/index.ts";
import { failedChecks, type Report } from "../../harness/model/report.ts";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { edited, folderWith, reference } from "./cli.ts";

export const TS = reference("lab02/nim.ts");
export const PY = reference("lab02/nim.py");

/** The TypeScript reference with this done first in `update`. */
export function inUpdate(code: string): string {
  return edited(TS, "  return state.map(", `  ${code}\n  return state.map(`);
}

/** The Python reference with this done first in `update`. */
export function inPythonUpdate(code: string): string {
  return edited(PY, "    board = list(", `${code.replace(/^/gm, "    ")}\n    board = list(`);
}

export function notebook(...cells: string[]): string {
  return JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: "code", source })) });
}

/** Grades harmless files in this process, which is far quicker than starting the command. */
export async function gradeFiles(
  files: Record<string, string | Uint8Array>,
  options: Parameters<typeof grade>[1] = {},
): Promise<Report> {
  const report = await grade(folderWith(files), options);
  expect(isReport(report), JSON.stringify(isReport.errors)).toBe(true);
  return report;
}

/** A verdict in few words, so that a test that fails shows why. */
export function verdictOf(report: Report): number | string {
  const failures = failedChecks(report).map(({ id, failure }) => `${id}: ${failure.message}`);
  return report.error?.message ?? (failures.join("\n") || Number(report.score));
}
