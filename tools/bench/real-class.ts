// Times `batch` on Refactory's programs beside one run of unittest for each, and compares the verdicts with the set's.
// node tools/run.js tools/bench/real-class.ts DATA
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inLanes } from "../../harness/model/lanes.ts";
import { run, secondsFor } from "./measure.ts";
import { layOut } from "./refactory.ts";
import { NIMGRADE, newFolder, PYTHON } from "./runs.ts";

let [ours, theirs, count] = [0, 0, 0];
const differing: string[] = [];
for (const { folder, unittest, programs } of layOut(process.argv[2] ?? "", newFolder())) {
  ours += await secondsFor(() =>
    run([...NIMGRADE, "batch", "class", "-a", folder, "--out", "grades"], folder),
  );
  const rows = readFileSync(join(folder, "grades/grades.csv"), "utf8").split("\n");
  const passed = new Set(rows.flatMap((row) => /^(\w+),.*,10,passed,/.exec(row)?.[1] ?? []));
  const students = [...programs.keys()];
  differing.push(...students.filter((it) => passed.has(it) !== it.startsWith("correct")));
  count += students.length;

  const homes = students.map((student) => join(folder, "class", student));
  for (const home of homes) writeFileSync(join(home, "test_work.py"), unittest);
  theirs += await secondsFor(() =>
    inLanes(homes, 2, async (cwd) => {
      await execa("timeout", ["1", PYTHON, "-m", "unittest"], { cwd, stdio: "ignore", reject: false });
    }),
  );
}
console.log(
  `${count} programs: ${ours.toFixed(1)} s; unittest ${theirs.toFixed(1)} s, ratio ${(ours / theirs).toFixed(2)}`,
);
console.log(`${differing.length} have another verdict than in the set: ${differing.join(" ")}`);
