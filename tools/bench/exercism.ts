// Grades Exercism's exercises by their own test files: the example solution must score 10, and the stub 0.
//   node tools/run.js tools/bench/exercism.ts PATH_OF_A_TRACK [EXERCISE...]
// The track is a copy of github.com/exercism/python or github.com/exercism/typescript.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { filesFromTests } from "../../harness/authoring/node/from-tests.ts";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { messageOf } from "../../harness/model/fault.ts";
import { resolveSettings } from "../../harness/model/settings.ts";

function switchedOn(tests: string): string {
  return tests
    .replace(/\bx(it|test|describe)(?=[.(])/g, "$1")
    .replace(/\b(it|test|describe)\.skip\b/g, "$1")
    .replace(/^\s*@unittest\.skip\(.*\)$/gm, "");
}

/** The scores of the example and of the stub, by the assignment that `nimgrade new --from` makes. */
async function scoresOf(exercise: string, folder: string): Promise<(number | string | undefined)[]> {
  const pathOf = (home: string, pattern: RegExp): string =>
    join(home, readdirSync(home).find((it) => pattern.test(it)) ?? "");
  const from = pathOf(exercise, /_test\.py$|\.test\.ts$/);
  const reference = pathOf(join(exercise, ".meta"), /^(example\.py|proof\.ci\.ts)$/);
  for (const [name, content] of filesFromTests(basename(exercise), { from, reference }))
    writeFileSync(join(folder, name), name === basename(from) ? switchedOn(`${content}`) : content);
  const grader = await openGrader(resolveSettings({ assignment: folder }));
  const entry = grader.assignments[0].stems[0] + extname(from);
  const scores = [];
  for (const path of [reference, join(exercise, entry)]) {
    const files = new Map([[entry, readFileSync(path)]]);
    const { score, error } = await gradeSource(grader, { kind: "memory", files });
    scores.push(score ?? error?.message);
  }
  return scores;
}

const [track, ...chosen] = process.argv.slice(2);
if (track === undefined) throw new Error("Give the path of a copy of an Exercism track.");
const home = join(track, "exercises/practice");
const names = chosen.length > 0 ? chosen : readdirSync(home);
const began = performance.now();
let reached = 0;
for (const name of names) {
  const folder = mkdtempSync(join(tmpdir(), "nimgrade-exercism-"));
  const scores = await scoresOf(join(home, name), folder).catch((error) => [messageOf(error)]);
  rmSync(folder, { recursive: true });
  if (scores[0] === 10 && scores[1] === 0) reached++;
  else console.log(`${name}: ${scores.join(", ")}`);
}
const seconds = Math.round((performance.now() - began) / 1000);
console.log(
  `In ${reached} of ${names.length} exercises the example scores 10 and the stub 0 (${seconds} s).`,
);
