import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dialectOf } from "../../model/language.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { nearest, tryClue } from "./clue.ts";
import { OWN_CLUES } from "./find.ts";
import { linesOf, withoutProse } from "./source.ts";

/** The slips that are found in a file, as if some call in it had returned a wrong value. */
function slipsIn(file: string, text: string): string[] {
  const language = file.endsWith(".py") ? "python" : "typescript";
  const execution = { language, evidence: { outline: { texts: { [file]: text }, definitions: [] } } };
  const scene = {
    execution,
    failure: { kind: "wrong-value", message: "" },
    origin: { of: "call", call: {} },
    lines: linesOf(execution),
  };
  return OWN_CLUES[dialectOf(language)].slips
    .flatMap((clue) => tryClue(clue, scene) ?? [])
    .filter(({ isVague }) => !isVague)
    .map(({ hintId, location }) => `${file}:${location?.line} ${hintId}`);
}

test("no slip is found in correct work, whatever its style", () => {
  const files = ["reference", "fixtures/lab02/right", "fixtures/activity8/right"].flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true })
      .filter((name) => /\.(py|[cm]?[jt]s)$/.test(name))
      .map((name) => `${folder}/${name}`),
  );
  expect(files.length).toBeGreaterThan(70);
  expect(files.flatMap((file) => slipsIn(file, readFileSync(packagePath(file), "utf8")))).toEqual([]);
});

test.for([
  ["a.py", "def f(n):\n    total =+ n\n", "def f(n):\n    # total =+ n\n    return 'total =+ n'\n"],
  ["a.js", "if (n = 0) f();", '/* if (n = 0) f(); */ g("if (n = 0) f();");'],
])("a slip in %s counts in code, but not in a comment or a string", ([file, code, prose]) => {
  expect([slipsIn(file, code).length, slipsIn(file, prose).length]).toEqual([1, 0]);
});

test("blanking prose keeps every column, and the code inside a template", () => {
  expect(withoutProse("x = f'a{b}c' # d", "python")).toBe("x = f' {b} '    ");
  expect(withoutProse("x = /a'b/; y = 'c'", "script")).toBe("x = /   /; y = ' '");
});

test("a file far longer than a beginner's is not searched", () => {
  expect(slipsIn("a.py", "total =+ 1\n".repeat(4000))).toEqual([]);
});

test.for([
  ["lenght", "length"],
  ["Console", "console"],
  ["row", undefined],
  ["length", undefined],
])("the name nearest to %s is %s", ([word, meant]) => {
  expect(nearest(word, ["length", "console", "rot"])).toBe(meant);
});
