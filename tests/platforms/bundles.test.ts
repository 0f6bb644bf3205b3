import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { PLATFORM_NAMES } from "../../harness/reporters/formats.ts";
import { edited, folderWith, reference } from "../support/cli.ts";
import { CLASSROOM50_VARIABLES, layOut, pathWith, programs } from "./layout.ts";
import { pointsIn } from "./schemas.ts";
import { HANGING, RIGHT, WRONG } from "./submissions.ts";

const UNDOCUMENTED = { "nim.ts": RIGHT["nim.ts"].replace(/\/\*\*.*?\*\//gs, "") };
const LENIENT = { "nimgrade.config.json": '{ "advice": ["documentation"] }' };

describe.each(PLATFORM_NAMES)("the %s bundle", (platform) => {
  test.for([
    ["a right submission", RIGHT, 10, "Every check passes|All \\d+ checks passed"],
    ["a wrong one", WRONG, 0, "isOver"],
    ["an empty one", {}, 0, "No file to grade"],
    ["a hanging one", HANGING, 0, "✗ nim.ts loads"],
    ["one with a config of its own", { ...UNDOCUMENTED, ...LENIENT }, 0, "✗ \\w+ is documented"],
  ])("grades %s", async ([, files, points, says], context) => {
    const { bundle, enter } = await layOut(context, platform, files);
    if (files === HANGING) {
      const config = join(bundle, "nimgrade.config.json");
      writeFileSync(
        config,
        JSON.stringify({ ...JSON.parse(readFileSync(config, "utf8")), limits: { loadMs: 100 } }),
      );
    }
    const { exitCode, json } = await enter();
    expect([pointsIn(platform, json), exitCode]).toEqual([points, 0]);
    expect(json).toMatch(new RegExp(says));
  });

  test("gives the points that it was made for", async (context) => {
    const { json } = await (
      await layOut(context, platform, RIGHT, ["-a", "lab02", "--points", "25"])
    ).enter();
    expect(pointsIn(platform, json, 25)).toBe(25);
  });

  test("marks a fault as one", async (context) => {
    const { bundle, enter } = await layOut(context, platform, RIGHT);
    writeFileSync(join(bundle, "nimgrade.config.json"), "{ broken");
    const { exitCode, json } = await enter();
    expect([pointsIn(platform, json), exitCode]).toEqual([null, platform === "classroom50" ? 2 : 0]);
    expect(json).toContain("not valid JSON");
  });

  test("leaves neither a zero nor a planted result when Node dies", async (context) => {
    const { result, enter } = await layOut(context, platform, RIGHT);
    mkdirSync(dirname(result), { recursive: true });
    writeFileSync(result, '{ "score": 10 }');
    const { exitCode, json } = await enter({ env: { PATH: pathWith(programs({ node: "kill -9 $$" })) } });
    if (platform === "classroom50") expect([json, exitCode]).toEqual([undefined, 2]);
    else expect([pointsIn(platform, json), exitCode]).toEqual([null, 0]);
  });

  test("does not write through a planted link", async (context) => {
    const { result, enter } = await layOut(context, platform, WRONG);
    const canary = join(folderWith({ canary: "untouched" }), "canary");
    mkdirSync(dirname(result), { recursive: true });
    symlinkSync(canary, result);
    expect(pointsIn(platform, (await enter()).json)).toBe(0);
    expect(readFileSync(canary, "utf8")).toBe("untouched");
  });
});

test("a bundle grades by the instructor's config", async (context) => {
  const config = join(folderWith(LENIENT), "nimgrade.config.json");
  const { enter } = await layOut(context, "gradescope", UNDOCUMENTED, ["-a", "lab02", "--config", config]);
  expect(pointsIn("gradescope", (await enter()).json)).toBe(10);
});

test("a bundle grades the assignment that it was made for", async (context) => {
  const files = { "nim.ts": reference("activity8/nim.ts") };
  const own = await layOut(context, "prairielearn", files, ["-a", "activity8"]);
  const other = await layOut(context, "prairielearn", files);
  expect(pointsIn("prairielearn", (await own.enter()).json)).toBe(10);
  expect(pointsIn("prairielearn", (await other.enter()).json)).toBe(0);
});

test("a submission that the platform never delivered is no zero", async (context) => {
  const { work, enter } = await layOut(context, "gradescope", {});
  rmSync(work, { recursive: true });
  expect(pointsIn("gradescope", (await enter()).json)).toBe(null);
});

test("Classroom 50 is told whose work it was, and gets a release text", async (context) => {
  const thrower = edited(RIGHT["nim.ts"], "export", 'throw new Error("<b>\\n::error::forged");\nexport');
  const files = { "nim.ts": thrower, "release-body.md/planted": "10/10" };
  const { work, enter } = await layOut(context, "classroom50", files);
  const { json, log } = await enter();
  expect(JSON.parse(json)).toMatchObject({
    classroom: "cs1",
    assignment: "nim-lab",
    owner: "ada-example",
    assignment_type: "group",
    submission: CLASSROOM50_VARIABLES.SUBMISSION_TAG,
    release: CLASSROOM50_VARIABLES.RELEASE_URL,
    review: CLASSROOM50_VARIABLES.COMMIT_URL,
  });
  expect(readFileSync(join(work, "release-body.md"), "utf8")).toMatch(/## Score: 0\/10.*&#60;b&#62;/s);
  expect(log).toContain("forged");
  expect(log).not.toMatch(/^\s*::/m);
});
