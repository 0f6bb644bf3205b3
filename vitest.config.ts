import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{harness,specs,tools,tests}/**/*.test.ts"],
    // Tests drive the built command, so they start from a fresh build.
    globalSetup: "tests/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
