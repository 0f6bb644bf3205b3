import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { BIN, edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const SAMPLE = readFileSync(packagePath("fixtures/lab02/games/sample.txt"), "utf8").replace(/^#.*\n/, "");
const MOVES = "2\n2\n3\n2\n4\n3\n1\n1\n3\n1\n";
const SOLUTION = reference("lab02/nim.ts");
const UPDATE = "return state.map((tokens, index) => (index === row ? tokens - takes : tokens));";

const play = (args, input) => nimgrade(["play", ...args], { input });
const changed = (part, replacement) => folderWith({ "nim.ts": edited(SOLUTION, part, replacement) });

test.for([
  ["the reference", []],
  ["TypeScript", ["fixtures/lab02/right/plain-loops"]],
  ["JavaScript", ["fixtures/lab02/right/module-exports-require-main"]],
  ["Python", ["reference/lab02/nim.py"]],
])("the handout's game plays out on %s", async ([language, args], context) => {
  const python = language === "Python" ? ["--python", need(context, "python")] : [];
  const { stdout, stderr, exitCode } = await play([...args, ...python], MOVES);
  expect(stdout.replace(/ $/gm, "")).toBe(SAMPLE.replace(/ $/gm, ""));
  expect([exitCode, stderr]).toEqual([0, ""]);
});

test("moves may be saved as Windows saves them", async () => {
  expect((await play([], `\ufeff${MOVES.replaceAll("\n", "\r\n").trimEnd()}`)).stdout).toBe(SAMPLE);
});

test.each(["", "2\n", "x\ny\n"])("it ends cleanly when the input %j runs out", async (input) => {
  const { stdout, stderr, exitCode } = await play([], input);
  expect(stdout).toMatch(/(1 - 4|available\)) \n$/);
  expect(stdout.includes("Invalid move\n====")).toBe(input === "x\ny\n");
  expect([exitCode, stderr]).toEqual([0, ""]);
});

test("the board can be changed, within limits", async () => {
  const { stdout } = await play(["--rows", "100", "--max-tokens", "99"], "");
  expect(stdout).toContain(`100 ${"#".repeat(99)}\n${"=".repeat(20)}\nChoose a row 1 - 100 `);
  expect(await play(["--rows", "0"], "")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--rows"),
  });
});

test("the computer punishes a mistake, and loses to perfect play", async () => {
  const args = ["--computer", "--rows", "2"];
  expect((await play(args, "1\n1\n2\n1\n")).stdout).toMatch(
    /takes 1 from row 2\.\n.*lost!\nThe computer wins\.\n$/s,
  );
  expect((await play(args, "9\n9\n2\n2\n")).stdout).toMatch(
    /takes 1 from row 1\.\nGame over.*\nYou win\.\n$/,
  );
});

test("a crash is explained as check explains it", async () => {
  const folder = changed(UPDATE, "return state.rows.slice();");
  const [played, checked] = [await play([folder], MOVES), await nimgrade(["check", folder])];
  const place = /at {8}nim\.ts:21\n(?: .*\|.*\n)+/.exec(checked.stdout)?.[0];
  expect(played.stdout).toContain(/The call threw TypeError.*/.exec(checked.stdout)?.[0]);
  expect(played.stdout).toContain(`call      update([1, 2, 3, 3], 1, 2)\n    ${place}`);
  expect(played.exitCode).toBe(1);
});

test.each([
  ["an endless loop", UPDATE, "for (;;);", "stuck in a loop that never ends"],
  ["no board", UPDATE, "", "did not return an array of numbers"],
  ["a syntax error", UPDATE, "return (;", "The code cannot be read"],
  ["a missing export", "export function isOver", "function isOver", "does not export"],
  [
    "junk accepted",
    "if (!isDigits(row) || !isDigits(takes)) return false;",
    "return true;",
    "not two whole numbers",
  ],
])("%s stops the game with a reason", async (_, part, replacement, reason) => {
  const { stdout, exitCode } = await play([changed(part, replacement)], `x\n1\n${MOVES}`);
  expect(stdout).toContain(reason);
  expect(exitCode).toBe(1);
});

test("a game that never ends leaves the computer without a move", async () => {
  const folder = changed("state.every((tokens) => tokens === 0)", "false");
  const { stdout, exitCode } = await play([folder, "--computer", "--rows", "1"], "1\n1\n");
  expect(stdout).toContain("isOver([0])");
  expect(exitCode).toBe(1);
});

test("mistakes that allow play show as in a real game, and control codes do not", async () => {
  const forgetful = changed("return false;", "return;");
  expect((await play([forgetful], "x\n1\n")).stdout).toContain("Invalid move");
  const { stdout } = await play(
    [changed("console.log(BAR);", 'console.log("\\x1b[2J"); state.pop();')],
    "x\n1\n",
  );
  expect(stdout).toMatch(/\\u001b\[2J\n1 #\n2 ##\n3 ###\n=.*\\u001b\[2J\n1 #\n2 ##\n=/s);
});

test.for(["ts", "py"])("a player's thinking is not the time of nim.%s", async (extension, context) => {
  const limits = { callMs: 300, totalMs: 300 };
  const python = extension === "py" ? need(context, "python") : undefined;
  const config = join(folderWith({ "c.json": JSON.stringify({ limits, python }) }), "c.json");
  const game = execaNode(BIN, ["play", `reference/lab02/nim.${extension}`, "--config", config]);
  await new Promise((asked) => game.stdout.once("data", asked));
  await sleep(900);
  // The pipe stays open: the end of the game must end the program.
  game.stdin.write(MOVES);
  expect((await game).stdout).toContain("Game over");
});

test("a folder with no work in it is bad usage", async () => {
  expect(await play([folderWith()], "")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("nim.ts"),
  });
});
