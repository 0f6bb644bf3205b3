import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** These replace a module, or need one that has not been used. */
const ALONE = ["tests/check/python-hosts.test.ts", "harness/runtimes/python/node/cache.test.ts"];
const QUICK = ["{harness,specs,tools,tests/quick}/**/*.test.ts"];
const MARKED_SLOW = ["{harness,specs,tools,tests}/**/*.slow.test.ts"];
const SLOW = ["tests/*.test.ts", "tests/!(quick)/**/*.test.ts", ...MARKED_SLOW];

/** The files of a project share their warm engines, their browser and the bundles that they make. */
function project(name: string, include: string[], exclude: string[]): TestProjectInlineConfiguration {
  return {
    resolve: { alias: { nimgrade: fileURLToPath(new URL("harness/authoring/index.ts", import.meta.url)) } },
    test: {
      name,
      include,
      exclude,
      isolate: include === ALONE,
      // What the command sets for itself, and the API leaves to its caller.
      execArgv: ["--wasm-tiering-budget=50000000"],
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  };
}

export default defineConfig({
  test: {
    globalSetup: "tests/support/global-setup.ts",
    // Each worker may hold a browser, and beyond four the longest file sets the time.
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      project("quick", QUICK, [...ALONE, ...MARKED_SLOW]),
      project("quick-alone", ALONE, ["tests/**"]),
      project("slow", SLOW, ALONE),
      project("slow-alone", ALONE, QUICK),
    ],
  },
});
