// How many of Refactory's wrong programs that the course's tests pass does `batch --audit` list, and how many others?
// node tools/run.js tools/bench/audit.ts DATA MISSED.tsv, where the table's first column names those wrong files.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";
import { layOut } from "./refactory.ts";

const [data = "", table = ""] = process.argv.slice(2);
const missed = new Set(readFileSync(table, "utf8").match(/^\w+\.py/gm));
const out = mkdtempSync(join(tmpdir(), "nimgrade-audit-"));
const listed: string[][] = [];
for (const { folder, programs } of layOut(data, out)) {
  const grades = join(folder, "grades");
  const args = ["batch", join(folder, "class"), "-a", folder, "--out", grades, "--audit", "--seed", "1"];
  const { stdout } = await execaNode("harness/cli/nimgrade.js", args, { reject: false });
  console.log(/The audit.*?\n\n/s.exec(stdout)?.[0]);
  const rows = readFileSync(join(grades, "review.csv"), "utf8").split("\n");
  const students = rows
    .filter((row) => /\bdiffers\b/.test(row))
    .map((row) => /\w+_\d_\d+/.exec(row)?.[0] ?? "");
  listed.push(...students.map((student) => programs.get(student) ?? []));
}
const found = listed.flat().filter((file) => missed.has(file));
const others = listed.filter((files) => !files.some((file) => missed.has(file)));
console.log(
  `Listed: ${found.length} of the ${missed.size} wrong files, and ${others.length} other programs.`,
);
console.log(`Not listed: ${[...missed].filter((file) => !found.includes(file)).join(" ")}`);
console.log(`The others: ${others.map(([first]) => first).join(" ")}`);
rmSync(out, { recursive: true });
