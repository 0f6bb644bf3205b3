import { expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { edited, reference } from "../support/cli.ts";
import { gradeFiles, inUpdate, TS } from "../support/submissions.ts";

const GAME = reference("activity8/nim.ts");
const withIsOver = (body: string) => edited(TS, "return state.every((tokens) => tokens === 0);", body);

test.for<[string, string, Record<string, string | undefined>]>([
  ["a comparison of arrays", withIsOver("return state === [0, 0];"), { "isOver.values": "compares-arrays" }],
  [
    "a return in forEach",
    withIsOver("state.forEach((n) => { if (n) return false; }); return true;"),
    { "isOver.values": "return-in-callback" },
  ],
  [
    "a mistake that no hint knows",
    withIsOver("return state.length % 3 === 0;"),
    { "isOver.values": undefined },
  ],
  ["length called as a method", inUpdate("state.length();"), { "update.values": "not-a-function" }],
  ["a misspelt variable", inUpdate("stat.at(0);"), { "update.values": "misspelt-variable" }],
  ["a missing brace", inUpdate("if (row) {"), { load: "unclosed-bracket" }],
  [
    "two mistakes in one function",
    edited(
      edited(TS, "MOST_TAKES = 3", "MOST_TAKES = 2"),
      "state[Number(row) - 1]",
      "state.at(Number(row) - 1)",
    ),
    { "isValidMove.legal": "three-refused", "isValidMove.rows": "row-zero" },
  ],
  [
    "a wrong graph that the games follow",
    edited(GAME, "3 - player", "player"),
    { "G.moves": "edges-same-player" },
  ],
  [
    "a wrong graph, and games that are wrong in another way",
    edited(edited(GAME, "[1, 2].filter", "[1, 2, 3].filter"), "return path;", "return path.toReversed();"),
    { "G.moves": "edges-take-size", "generateGamePath.legal": "path-reversed" },
  ],
])("%s gives just these failures and hints", async ([, code, hints]) => {
  const failures = failedChecks(await gradeFiles({ "nim.ts": code }));
  expect(Object.fromEntries(failures.map(({ id, failure }) => [id, failure.hintId]))).toStrictEqual(hints);
});

test("an error's line is the student's own, also after the full compiler has moved it", async () => {
  const code = `${inUpdate("Rules.check(null);\nRules.check(null);")}\nnamespace Rules {\n  export function check(it: any) {\n\n    return it.size;\n  }\n}`;
  const [{ failure }] = failedChecks(await gradeFiles({ "nim.ts": code }));
  expect(failure.location?.line).toBe(code.split("\n").findIndex((line) => line.includes("it.size")) + 1);
  expect(failure.frame).toMatch(/> \d+ \| +return it\.size;/);
});

test("a file that is not code is mentioned", async () => {
  const [{ failure }] = failedChecks(await gradeFiles({ "nim.docx": TS }, { assignment: "lab02" }));
  expect(failure.message).toContain("Found instead: nim.docx.");
});
