// `nimgrade/vitest`: an assignment's checks as Vitest tests.
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, type ParsedStack, test } from "vitest";
import { type GradeOptions, grade } from "./index.ts";
import type { CheckResult, Failure, Report } from "./model/report.ts";
import { lineInFile, NOT_GRADED, whySkipped } from "./reporters/outcome.ts";
import { renderFailure } from "./reporters/text.ts";
import { openFiles, sourceAt } from "./runtimes/node/disk.ts";
import { MAX_CODE_FILES } from "./source/code.ts";
import { allFiles } from "./source/files.ts";
import { formatByName } from "./source/language.ts";

/**
 * Registers one test for each check of a submission, which is graded as `grade` does it: in the sandbox.
 *
 * @param submission A file or a folder: a `file:` URL, or a path from the folder where Vitest runs.
 * @example testSubmission("nim.py", { assignment: "lab02" });
 */
export function testSubmission(submission: string | URL = ".", options: GradeOptions = {}): void {
  const path = typeof submission === "string" ? resolve(submission) : fileURLToPath(submission);
  describe(basename(path), async () => {
    const { root, code } = contentsOf(path);
    await rerunOnSave(code);
    const report = await grade(path, options);
    if (report.status === "error") return addNoGrade(report);
    for (const suite of new Set(report.checks.map((check) => check.suite))) {
      describe(suite, () => {
        for (const check of report.checks) if (check.suite === suite) addCheck(check, report, root);
      });
    }
  });
}

function addCheck(check: CheckResult, report: Report, root: string): void {
  test(check.title, async ({ skip, annotate }) => {
    if (check === report.checks[0])
      for (const { message } of report.advice) await annotate(`Advice (not scored): ${message}`);
    if (check.status === "skipped") skip(whySkipped(report, check.blockedBy));
    if (check.status === "failed") throw failureError(check.failure, root);
  });
}

function addNoGrade({ error }: Report): void {
  test("nimgrade can grade it", () => {
    throw errorAt([], "GraderFault", `${NOT_GRADED}\n${error?.message}`);
  });
}

/** Where a failure has a line in a file, Vitest and editors show the code around it themselves. */
function failureError(failure: Failure, root: string): Error {
  const { location, expected, actual } = failure;
  const line = lineInFile(location);
  const frames =
    location && line
      ? [{ method: "", file: join(root, location.file), line, column: location.column ?? 1 }]
      : [];
  const rest = frames.length === 0 ? failure : { ...failure, location: undefined, frame: undefined };
  return Object.assign(errorAt(frames, "AssertionError", renderFailure(rest).trimStart()), {
    expected,
    actual,
  });
}

/** Given `stacks`, Vitest does not parse `stack`, in which a student's text could pass for a place. */
function errorAt(stacks: ParsedStack[], name: string, message: string): Error {
  const places = stacks.map(({ file, line, column }) => `\n    at ${file}:${line}:${column}`);
  return Object.assign(new Error(message), { name, stacks, stack: `${name}: ${message}${places.join("")}` });
}

/** The folder that a report's paths start from, and the files whose change may change the report. */
function contentsOf(path: string): { root: string; code: string[] } {
  try {
    const source = sourceAt(path);
    const root = source.kind === "folder" ? source.root : path;
    const matters = (file: string): boolean =>
      file === source.entry || file.endsWith(".json") || formatByName(file) !== undefined;
    const code = allFiles(openFiles(source)).filter(matters).slice(0, MAX_CODE_FILES);
    return { root, code: code.map((file) => join(root, file)) };
  } catch {
    // Grading says why it cannot be read.
    return { root: path, code: [path] };
  }
}

interface VitestWorker {
  rpc: { ensureModuleGraphEntry(file: string, importer: string): Promise<void> };
}

/**
 * Watch mode follows imports, and student code is never imported. So Vitest is told that the test file imports it.
 * That call is not public. Where it is missing, the tests still run, and `forceRerunTriggers` does the same job.
 */
async function rerunOnSave(files: string[]): Promise<void> {
  const worker: VitestWorker | undefined = Reflect.get(globalThis, "__vitest_worker__");
  const { testPath = "" } = expect.getState();
  const others = files.map((file) => file.replaceAll("\\", "/")).filter((file) => file !== testPath);
  await Promise.allSettled(others.map(async (file) => worker?.rpc.ensureModuleGraphEntry(file, testPath)));
}
