import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { failedChecks, type Report } from "../../harness/model/report.ts";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { BIN, nimgrade, type Options } from "./command.ts";

export { BIN, nimgrade, type Options };

/** A temporary folder with these files in it, removed at the end of the run. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "nimgrade-test-")));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs `check`, and holds its output to what is promised of every report. */
export async function check(path: string, args: string[] = [], options: Options = {}): Promise<Report> {
  const { stdout, exitCode } = await nimgrade(["check", path, "--format", "json", ...args], options);
  const report: Report = JSON.parse(stdout);
  expect(isReport(report), JSON.stringify(isReport.errors)).toBe(true);
  expect(exitCode).toBe({ passed: 0, failed: 1, error: 2 }[report.status]);
  expect(Buffer.byteLength(stdout)).toBeLessThan(64 * 1024);
  return report;
}

/** The kind of each failure, by check id. */
export function failureKinds(report: Report): Record<string, string> {
  return Object.fromEntries(failedChecks(report).map(({ id, failure }) => [id, failure.kind]));
}

/** The text of a reference solution, such as `lab02/nim.ts`. */
export function reference(path: string): string {
  return readFileSync(packagePath("reference", path), "utf8");
}

/** The text with one part replaced, which must be there. */
export function edited(text: string, part: string, replacement: string): string {
  expect(text).toContain(part);
  return text.replace(part, () => replacement);
}
