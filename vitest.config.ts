import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** These replace a module, or need one that has not been used. */
const ALONE = ["tests/check/python-hosts.test.ts", "harness/runtimes/python/node/cache.test.ts"];

const project = (test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration => ({
  resolve: { alias: { nimgrade: fileURLToPath(new URL("harness/authoring/index.ts", import.meta.url)) } },
  test: { testTimeout: 120_000, hookTimeout: 120_000, ...test },
});

export default defineConfig({
  test: {
    globalSetup: "tests/support/global-setup.ts",
    // Each worker may hold a browser, and beyond four the longest file sets the time.
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      project({ name: "alone", include: ALONE }),
      // These files share their warm engines, their browser and the bundles that they make.
      project({
        name: "shared",
        include: ["{harness,specs,tools,tests}/**/*.test.ts"],
        exclude: ALONE,
        isolate: false,
      }),
    ],
  },
});
