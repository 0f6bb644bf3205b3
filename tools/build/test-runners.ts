// The runners of instructors' test files, each as one statement. Only an assignment that has such a file carries one.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Metafile } from "esbuild";
import { runnerOf } from "../../harness/checks/tests/rule.ts";
import { writeWhole } from "../../harness/runtimes/node/write.ts";

const SOURCE = "harness/checks/tests";

/** The statement shares its scope with the student's names, which may hide any built-in. */
function pythonRunner(): string {
  const folder = `${SOURCE}/python/nimgrade_tests`;
  const modules = readdirSync(folder)
    .filter((name) => name.endsWith(".py"))
    .sort()
    .map((name) => [basename(name, ".py"), readFileSync(`${folder}/${name}`, "utf8")]);
  return [
    "import builtins as __b",
    "__names = {}",
    `__b.exec(${JSON.stringify(readFileSync(`${SOURCE}/python/start.py`, "utf8"))}, __names)`,
    `__runner = __names["start"](${JSON.stringify(Object.fromEntries(modules))})`,
  ].join("\n");
}

export async function buildTestRunners(): Promise<Metafile[]> {
  await writeWhole(`dist/${runnerOf("python")}`, pythonRunner());
  return [];
}
