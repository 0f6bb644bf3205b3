// A page carries an assignment's test file and its runner, and no other page pays for them.
import { expect, test } from "vitest";
import { makePage } from "../../harness/distribution/page/html.ts";
import { graderOf, openAuthored } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { renderJson } from "../../harness/reporters/json.ts";
import { assignmentWith } from "../authoring/support.ts";
import { openPage } from "../support/browser.ts";
import { fileWith, savedFor } from "./support.ts";

test.for([
  [
    "python",
    "py",
    "def twice(n):\n    return 2 * n",
    "from own import twice\ndef test_it():\n    assert twice(3) == 6",
  ],
  [
    "typescript",
    "ts",
    "export const twice = (n) => 2 * n;",
    'import { twice } from "./own";\nit("doubles", () => expect(twice(3)).toBe(6));',
  ],
])("a %s page runs a test file as check does", async ([language, ending, right, tests], context) => {
  const files = { [`solution.${ending}`]: right, [`own_test.${ending}`]: tests };
  const settings = resolveSettings({ assignment: assignmentWith(`tests("./own_test.${ending}")`, files) });
  const [authored] = await openAuthored(settings);
  const grader = await graderOf([authored], settings);
  const page = await openPage(context, fileWith("check.html", await makePage(authored, grader, language)));
  for (const [code, score] of [
    [right, 10],
    [right.replace("2 *", "2 +"), 0],
  ]) {
    const work = [`own.${ending}`, Buffer.from(code)];
    const report = await gradeSource(grader, { kind: "memory", files: new Map([work]), entry: work[0] });
    expect(report.score).toBe(score);
    expect(await savedFor(page, ...work)).toBe(renderJson(report));
  }
});
