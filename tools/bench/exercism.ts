// Grades Exercism's exercises by their own test files: the example solution must score 10, and the stub 0.
//   node tools/run.js tools/bench/exercism.ts PATH_OF_A_TRACK [EXERCISE...]
// The track is a copy of github.com/exercism/python or github.com/exercism/typescript.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { stemOf } from "../../harness/model/assignment.ts";
import { messageOf } from "../../harness/model/fault.ts";
import { resolveSettings } from "../../harness/model/settings.ts";

/** What an exercise's `.meta/config.json` says of its files. */
type Files = Record<"solution" | "test" | "example" | "editor", string[] | undefined>;

function switchedOn(tests: string): string {
  return tests
    .replace(/\bx(it|test|describe)(?=[.(])/g, "$1")
    .replace(/\b(it|test|describe)\.skip\b/g, "$1")
    .replace(/^\s*@unittest\.skip\(.*\)$/gm, "");
}

/** The scores of the example and of the stub. */
async function scoresOf(exercise: string, folder: string): Promise<(number | string | undefined)[]> {
  const read = (name: string): string => readFileSync(join(exercise, name), "utf8");
  const {
    solution = [],
    test = [],
    example = [],
    editor = [],
  }: Files = JSON.parse(read(".meta/config.json")).files;
  const [entry = ""] = solution;
  const reference = `reference/${entry}`;
  mkdirSync(join(folder, "reference"));
  const [suites, helpers] = [test.slice(0, 1), [...test.slice(1), ...editor]];
  for (const name of [...suites, ...helpers]) writeFileSync(join(folder, name), switchedOn(read(name)));
  writeFileSync(join(folder, reference), read(example[0] ?? ""));
  const definition = {
    id: basename(exercise),
    title: "Exercise",
    file: stemOf(entry),
    reference,
    provided: helpers,
  };
  const module = `import { tests } from "nimgrade";
export default { ...${JSON.stringify(definition)}, checks: ${JSON.stringify(suites)}.map((it) => tests(it)) };`;
  writeFileSync(join(folder, "assignment.ts"), module);
  const grader = await openGrader(resolveSettings({ assignment: folder }));
  const scores = [];
  for (const name of [example[0] ?? "", entry]) {
    const files = new Map([[entry, Buffer.from(read(name))]]);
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
