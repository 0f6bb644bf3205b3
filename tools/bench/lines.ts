// For how many of Refactory's wrong programs does the first failure mark the line that was repaired, and at what cost?
// node tools/run.js tools/bench/lines.ts DATA LINES.tsv, where each row of the table has a file's name and that line.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { failedChecks } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { layOut } from "./refactory.ts";

const [data = "", table = ""] = process.argv.slice(2);
const rows = [...readFileSync(table, "utf8").matchAll(/^(\w+\.py)\t(\d+)/gm)];
const labels = new Map(rows.map(([, file, line]) => [file, Number(line)]));
const out = mkdtempSync(join(tmpdir(), "nimgrade-lines-"));
let [marked, repaired, both] = [0, 0, 0];
for (const { folder, prelude, programs } of layOut(data, out)) {
  const grader = await openGrader(resolveSettings({ assignment: folder }));
  for (const [student, files] of programs) {
    const label = files.map((file) => labels.get(file)).find(Boolean);
    if (label === undefined) continue;
    const [first] = failedChecks(
      await gradeSource(grader, { kind: "folder", root: join(folder, "class", student) }),
    );
    const { location, hasSmallFix = false } = first?.failure ?? {};
    const line = (location?.line ?? 0) - (prelude.split("\n").length - 1);
    if (line === label) marked++;
    else console.log(`${student}: line ${line}${hasSmallFix ? ", with a repair" : ""}, and not ${label}`);
    if (hasSmallFix) repaired++;
    if (hasSmallFix && line === label) both++;
  }
}
console.log(`The repaired line is marked in ${marked} of ${labels.size} programs.`);
console.log(`An edit was found for ${repaired}, and lies on that line in ${both}.`);
rmSync(out, { recursive: true });
