// An assignment that would grade unfairly is refused, and one that only looks like it is not.
import { expect, test } from "vitest";
import { scoresOf } from "./support.ts";

const ONE = 'calls("f", "works", [[1]])';
const SAME = "def f(n): return n";
const WORDS = 'calls("f", "works", [[["a", "b", "c"]]])';
const outcomeOf = async (checks: string, reference: string, more = "") =>
  (await scoresOf(checks, reference, [reference], more))[0];

test.for([
  [ONE, "import random\ndef f(n): return random.random() < 1e-9"],
  [ONE, "from random import randint\ndef f(n): return randint(1, 10**9) == 37"],
  [ONE, "import random\nRARE = random.randrange(10**6) == 0\ndef f(n): return RARE"],
  [ONE, "export const f = () => Math.random() < 1e-9;"],
  [ONE, "from datetime import date\ndef f(n): return date.today().year - n"],
  [ONE, "import time\ndef f(n): return time.strftime('%d %a') == '13 Fri'"],
  [ONE, "export const f = () => new Date().getMonth() === 11;"],
  [WORDS, "def f(words): return list(set(words))"],
  [WORDS, "def f(words): return max(set(words), key=words.count)"],
  ['calls("f", "works", [[new Set([1, 2])]])', "def f(numbers): print(*numbers)"],
])("%s is refused when the reference is %j", async ([checks, reference]) => {
  expect(await outcomeOf(checks, reference)).toMatch(/f\.works: the reference's answer .* varies/);
});

test.for([
  [WORDS, "import random\ndef f(words): return sorted(random.sample(words, len(words)))"],
  [ONE, "import random\ndef f(n):\n    random.seed(n)\n    return random.random()"],
  [ONE, "import datetime\ndef f(n): return datetime.date(2000, 1, n).weekday()"],
  [WORDS, "def f(words): return sorted(set(words))"],
  [WORDS.replace(/\)$/, ", { anyOrder: true })"), "def f(words): return list(set(words))"],
  [WORDS, "export const f = (words) => [...new Set(words)];"],
  [`${ONE}, calls("f", "finds nothing", [[0]])`, "def f(n): return n or None"],
])("%s stands when the reference is %j", async ([checks, reference]) => {
  expect(await outcomeOf(checks, reference)).toBe(10);
});

test.for([
  [ONE, "def f(n): open('out.txt', 'w').write('a')", "an empty function would pass"],
  [`...((it) => [it, everyCall([it], "unchanged", "keeps it")])(${ONE})`, SAME, "could never fail"],
  ['calls("f", "works", [[1]], { accept: () => true })', SAME, "could never fail"],
  ['calls("f", "works", [[1]], { accept: (n) => { n === 1; } })', SAME, "accept does not pass"],
  ['calls("f", "works", [[1]], { repeat: 5 })', SAME, "repeat needs accept"],
  [ONE, "class f:\n    def __init__(self, n): self.n = n", "snippet"],
  [ONE, "class Box {}\nexport const f = () => [new Box()];", "snippet"],
  ['calls("f", "works", [[1]], { throws: { pyhton: "E" } })', SAME, '"throws.pyhton". Did you mean "python"'],
  ['calls("f", "works", [[1]], { anyOrder: "yes" })', SAME, "anyOrder cannot be"],
  ['calls("f", "works", [{ args: [1], inptu: [] }])', SAME, '"cases[0].inptu"'],
  ['story(["f"], "Goes", async (ask) => { await ask("f", [1], { contxt: "" }); })', SAME, '"contxt"'],
  ['graph("G", { words: { egde: "road" } })', SAME, '"words.egde"'],
  ['Array.from({ length: 2001 }, (_, at) => calls("f", "is " + at, [[at]]))', SAME, "the limit is 2000"],
])("%s is refused beside %j", async ([checks, reference, says]) => {
  expect(await outcomeOf(checks, reference)).toContain(says);
});

test.for([
  ['names: { f: { pyton: "g" } },', '"names.f.pyton"'],
  ['names: { g: "h" },', 'no check uses "g"'],
])("a definition with %s is refused", async ([more, says]) => {
  expect(await outcomeOf(ONE, SAME, more)).toContain(says);
});
