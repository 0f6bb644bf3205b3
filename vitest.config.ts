import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { nimgrade: fileURLToPath(new URL("harness/authoring/index.ts", import.meta.url)) } },
  test: {
    include: ["{harness,specs,tools,tests}/**/*.test.ts"],
    // Tests drive the built command, so they start from a fresh build.
    globalSetup: "tests/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
