import { expect, test } from "vitest";
import { compareDialogue, transcriptOf } from "./dialogue.ts";
import { compareFiles } from "./files.ts";

/** `<Name: |Bo>` is a read with a prompt, and `<|Bo>` one without. */
function said(script: string) {
  const reads = [];
  let stdout = "";
  for (const [, text, prompt, line] of script.matchAll(/([^<]*)(?:<([^|]*)\|([^>]*)>)?/g)) {
    stdout += text + (prompt ?? "");
    if (line !== undefined) reads.push({ line, prompt, at: stdout.length });
  }
  return { stdout, reads };
}
const passes = (expected, actual, leeway?) =>
  compareDialogue(said(expected), said(actual), leeway) === undefined;

const GREETING = "<Name: |Bo>Hello, Bo\n";

test.for([
  ["another prompt", "<Who are you? |Bo>Hello, Bo\n"],
  ["no prompt", "<|Bo>Hello, Bo\n"],
  ["a prompt that is written first", "Who? <|Bo>Hello, Bo\n"],
  ["a prompt on a line of its own", "Who are you?\n<|Bo>Hello, Bo\n"],
  ["trailing spaces and blank lines at the ends", "\n<Name: |Bo>Hello, Bo  \n\n"],
  ["no last line feed", "<Name: |Bo>Hello, Bo"],
])("%s passes", ([, script]) => expect(passes(GREETING, script)).toBe(true));

test.for([
  ["another word", "<Name: |Bo>Hi, Bo\n"],
  ["other capitals", "<Name: |Bo>hello, Bo\n"],
  ["a leading space", "<Name: |Bo> Hello, Bo\n"],
  ["a line too many", "<Name: |Bo>Hello, Bo\nNone\n"],
  ["the answer inside a prompt", "<Hello, Bo|Bo>"],
  ["nothing", "<Name: |Bo>"],
])("%s fails", ([, script]) => expect(passes(GREETING, script)).toBe(false));

test("what the reference prints before a read is never taken for its prompt", () => {
  expect(passes("<|1>2 <|2>4 <|3>6 ", "<|1>9 <|2>9 <|3>6 ")).toBe(false);
  expect(passes("<N: |1>odd\n<N: |2>even\n", "<|1>even\n<|2>even\n")).toBe(false);
  expect(passes("<N: |1><N: |2>3\n", "<|1>Invalid\n<|2>3\n")).toBe(false);
});

test("a line that the reference prints as output in another case is no prompt", () => {
  const [expected, other] = [said("<N: |1><N: |2>3\n"), said("<N: |x>Invalid\n<N: |1><N: |2>3\n")];
  const compare = (script) => compareDialogue(expected, said(script), {}, [expected, other]);
  expect(compare("First?\n<|1>Second?\n<|2>3\n")).toBeUndefined();
  expect(compare("First?\n<|1>Invalid\n<|2>3\n")).toBeDefined();
});

test("a menu may be printed or be part of the prompt", () => {
  expect(passes("1. Add\n<Choice: |1>Added\n", "<1. Add\nPick one: |1>Added\n")).toBe(true);
  expect(passes("Name:\n<|Bo>Hello\n", "<Name: |Bo>Hello\n")).toBe(true);
});

test("a prompt of several lines passes however it is printed, and a line of output never passes for one", () => {
  const sum = "<A: |1><B: |2>Sum: 3\n";
  expect(passes(sum, "First number\n<> |1>\nSecond number\n<> |2>Sum: 3\n")).toBe(true);
  expect(passes(sum, "<|1>And the second?\n<|2>Sum: 3\n")).toBe(true);
  expect(passes(sum, "First number\n<> |1>Sum: 1\n<> |2>Sum: 3\n")).toBe(false);
  expect(passes(sum, "Welcome\n<A: |1>Got it\n<B: |2>Sum: 3\n")).toBe(false);
  const menu = "<add or quit: |a>Added\n\n<add or quit: |q>";
  expect(passes(menu, "a - add\nq - quit\n<> |a>Added\na - add\nq - quit\n<> |q>")).toBe(true);
  expect(passes(menu, "a - add\nq - quit\n<> |a>Added\nOops\na - add\nq - quit\n<> |q>")).toBe(false);
  expect(passes("tea\n<Which? |tea>", "tea\nheading\n<Which? |tea>")).toBe(false);
});

test("the prompt at which the input ends is one too, with the line feed that closes it", () => {
  const actual = "<Item: |a>1\n<Item: |\u0004>\nDone\n";
  expect(passes("<|a>1\nDone\n", actual)).toBe(true);
  expect(passes("<|a>1\n<|\u0004>\nDone\n", "<|a>1\n<|\u0004>Done\n")).toBe(false);
  expect(transcriptOf(said(actual))).toBe("Item: a⏎\n1\nItem: (the input ends)\n\nDone\n");
});

test.for([
  ["Total: 10.5", "Total: 0.5", 'has "0.5" in place of "10.5"'],
  ["Total: 3.0", "Total: 3", 'has "3" in place of "3.0"'],
  ["Balance: 0", "Not enough", 'has "Not" in place of "Balance"'],
  ["Hello, Bo", "Hello Bo", 'has a space in place of ","'],
])("a failure names what differs between %s and %s", ([wanted, got, words]) => {
  const failure = compareDialogue(said(`<First: |1>${wanted}`), said(`<First one: |1>${got}`));
  expect(failure.message).toBe(`The output ${words}.`);
});

test("options make it stricter or looser", () => {
  expect(passes(GREETING, "<Who: |Bo>Hello, Bo\n", { prompts: "exact" })).toBe(false);
  expect(passes(GREETING, "Name:\n<|Bo>Hello, Bo\n", { prompts: "exact" })).toBe(true);
  expect(passes("a\n", "a \n", { spacing: "exact" })).toBe(false);
  expect(passes("a\n", "a", { spacing: "exact" })).toBe(false);
  expect(passes("Sum: 1 2\n", "sum :1   2\n", { spacing: "any", ignoreCase: true })).toBe(true);
  expect(passes("1 2\n", "12\n", { spacing: "any" })).toBe(false);
  expect(passes("3.0 and 0.5\n", "3 and 0.50\n", { tolerance: 0 })).toBe(true);
  expect(passes("3.14\n", "3.16\n", { tolerance: 0.01 })).toBe(false);
});

test("an unrounded float may differ in its last digits, and a rounded one may not", () => {
  expect(passes("0.30000000000000004\n", "0.3\n")).toBe(true);
  expect(passes("0.30\n", "0.30000000000000004\n")).toBe(false);
  expect(passes("12345678901234567890\n", "12345678901234567891\n", { tolerance: 0 })).toBe(false);
});

test("a failure points into what was really printed, and the transcript shows what was typed", () => {
  const actual = said("<Who? |Bo>Hello Bo\n");
  expect(compareDialogue(said(GREETING), actual)).toMatchObject({
    expected: '"Hello, Bo"',
    actual: '"Hello Bo"',
    difference: { line: 1, column: 11 },
  });
  expect(transcriptOf(actual)).toBe("Who? Bo⏎\nHello Bo\n");
});

test("files are compared as they are afterwards", () => {
  const given = { "in.txt": "a\n" };
  const messageOn = (written) => compareFiles(given, { "out.txt": "A\r\n" }, written)?.message;
  expect(messageOn({ "out.txt": "A", "scratch.txt": "", "in.txt": "a\n" })).toBeUndefined();
  expect(messageOn({ "Out.txt": "A" })).toBe("There is no file out.txt afterwards. There is a file Out.txt.");
  expect(messageOn({ "out.txt": "A\nA" })).toBe("At line 2, the file out.txt goes on too long.");
  expect(messageOn({ "out.txt": "A", "in.txt": "" })).toContain("in.txt should have been left as it was");
});
