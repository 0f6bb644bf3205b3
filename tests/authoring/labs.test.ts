// Small labs of every kind that a first-year course has, each with right work in other styles and honest mistakes.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { nimgrade } from "../support/cli.ts";

test.for(readdirSync("fixtures/labs"))("the lab %s tells right work from wrong", async (lab) => {
  const counts = ["right", "wrong"].map((it) => readdirSync(`fixtures/labs/${lab}/fixtures/${it}`).length);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(2);
  const { stdout, stderr } = await nimgrade(["verify", "-a", `./fixtures/labs/${lab}`]);
  expect(stdout + stderr).toContain(`${1 + counts[0] + counts[1]} as expected, 0 different, 0 skipped`);
});
