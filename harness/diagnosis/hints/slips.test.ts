import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "../../../tests/support/syntax.ts";
import { nearest } from "../../languages/hint-rule.ts";
import { profileOf } from "../../languages/profile.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { withoutProse } from "../../source/prose.ts";
import { suspectsOf } from "./find.ts";
import { tryRule } from "./rule.ts";
import { COMMON_SLIPS } from "./slips.ts";
import { linesOf } from "./source.ts";

async function executionOf(file: string, text: string) {
  const [language, texts] = [file.endsWith(".py") ? "python" : "typescript", { [file]: text }];
  return {
    language,
    assignment: { exports: [] },
    roots: await parse(texts),
    evidence: { outline: { texts } },
  };
}

/** The slips that are found in a file, as if some call in it had returned a wrong value. */
async function slipsIn(file: string, text: string): Promise<string[]> {
  const execution = await executionOf(file, text);
  const context = {
    execution,
    failure: { kind: "wrong-value", message: "" },
    origin: { of: "call", call: {} },
    nodes: suspectsOf(execution, { of: "file" }),
  };
  return [...profileOf(execution.language).hints.slips, ...COMMON_SLIPS]
    .flatMap((rule) => tryRule(rule, context) ?? [])
    .filter(({ isVague }) => !isVague)
    .map(({ hintId, location }) => `${file}:${location?.line} ${hintId}`);
}

test("no slip is found in correct work, whatever its style", async () => {
  const files = ["reference", "fixtures/lab02/right", "fixtures/activity8/right"].flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true })
      .filter((name) => /\.(py|[cm]?[jt]s)$/.test(name))
      .map((name) => `${folder}/${name}`),
  );
  expect(files.length).toBeGreaterThan(70);
  const slips = await Promise.all(
    files.map((file) => slipsIn(file, readFileSync(packagePath(file), "utf8"))),
  );
  expect(slips.flat()).toEqual([]);
});

test.for([
  ["a.py", "def f(n):\n    total =+ n\n", "def f(n):\n    # total =+ n\n    return 'total =+ n'\n"],
  ["a.js", "if (n = 0) f();", '/* if (n = 0) f(); */ g("if (n = 0) f();");'],
])("a slip in %s counts in code, but not in a comment or a string", async ([file, code, prose]) => {
  expect([(await slipsIn(file, code)).length, (await slipsIn(file, prose)).length]).toEqual([1, 0]);
});

test.for([
  [
    "a.py",
    "    if not (a[i + 1] <= -2) and f(x, end=''):",
    "    if not(a [ i+1 ]<=-2)and f (x,end='') : # no",
  ],
  ["a.ts", "for (let i = 0; !xs.some((x) => x > i); i++) {}", "for(let i=0;! xs.some( (x)=>x>i );i++){}"],
])("in %s, a hint's code has the usual spacing", async ([file, usual, typed]) => {
  const codeOf = async (text) => linesOf(await executionOf(file, text)).at(1).code;
  const within = (line) => (file === "a.py" ? `def g():\n${line}\n     pass` : `\n${line}`);
  expect([await codeOf(within(usual)), await codeOf(within(typed))]).toEqual([usual, usual]);
});

test("blanking prose keeps every column, and the code inside a template", () => {
  expect(withoutProse("x = f'a{b}c' # d", "python")).toBe("x = f' {b} '    ");
  expect(withoutProse("x = /a'b/; y = 'c'; '", "script")).toBe("x = /   /; y = ' '; '");
});

test("a file far longer than a beginner's is not searched", async () => {
  expect(await slipsIn("a.js", "total =+ 1\n".repeat(4000))).toEqual([]);
});

test.for([
  ["lenght", "length"],
  ["Console", "console"],
  ["row", undefined],
  ["length", undefined],
])("the name nearest to %s is %s", ([word, meant]) => {
  expect(nearest(word, ["length", "console", "rot"])).toBe(meant);
});
