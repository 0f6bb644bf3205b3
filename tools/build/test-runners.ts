// The runners of instructors' test files, each as one statement. Only an assignment that has such a file carries one.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Metafile } from "esbuild";
import { runnerOf } from "../../harness/checks/tests/rule.ts";
import { writeWhole } from "../../harness/runtimes/node/write.ts";
import { bundle } from "./bundle.ts";

const SOURCE = "harness/checks/tests";
const BUNDLE = "dist/tools/test-runner.js";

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

/**
 * The libraries keep their state on `globalThis`, so they get one that student code cannot reach. Chai tells its
 * plugins of events, which the sandbox does not have.
 */
const SURROUNDINGS = `"use strict"; const globalThis = Object.create(shared);
class Event {} class EventTarget { dispatchEvent() {} }`;

/** The code is a text within the statement, which spares the host parsing it for every sandbox. */
function scriptRunner(code: string): string {
  const body = JSON.stringify(`${SURROUNDINGS}${code};return runner;`);
  const make = "(() => {}).constructor";
  return `void ${make}("shared", ${body})(${make}("return this")()).start(__scope, require, __ARGUMENTS__)`;
}

export async function buildTestRunners(): Promise<Metafile[]> {
  const metafile = await bundle({
    entryPoints: [`${SOURCE}/script/runner.ts`],
    outfile: BUNDLE,
    platform: "browser",
    target: "es2022",
    format: "iife",
    globalName: "runner",
  });
  await writeWhole(`dist/${runnerOf("script")}`, scriptRunner(readFileSync(BUNDLE, "utf8")));
  await writeWhole(`dist/${runnerOf("python")}`, pythonRunner());
  return [metafile];
}
