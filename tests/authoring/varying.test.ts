// lab02, changed by a config alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { edited, folderWith, nimgrade } from "../support/cli.ts";
import { PY, TS, verdictOf } from "../support/submissions.ts";
import { graderFor } from "./support.ts";

const changed = (text, ...edits) => edits.reduce((it, [before, after]) => edited(it, before, after), text);
const failures = (report) => failedChecks(report).map(({ id }) => id);

describe("with options", () => {
  const options = { maxTake: 4, barWidth: 30, token: "$", names: { isOver: "game_over" } };
  const grade = graderFor({ options });
  const VARIED = changed(
    PY,
    ["TAKES = 3", "TAKES = 4"],
    ["* 20", "* 30"],
    ['"#"', '"$"'],
    ["is_over", "game_over"],
  );

  test("work that follows them passes, in either language", async () => {
    const script = changed(
      TS,
      ["TAKES = 3", "TAKES = 4"],
      ["(20)", "(30)"],
      ['"#"', '"$"'],
      ["isOver", "gameOver"],
    );
    expect([verdictOf(await grade("nim.py", VARIED)), verdictOf(await grade("nim.ts", script))]).toEqual([
      10, 10,
    ]);
  });

  test("last term's work fails, and titles follow the options", async () => {
    const report = await grade("nim.py", PY);
    expect(failures(report)).toEqual(["exports.isOver", "isValidMove.legal", "drawGameState.output"]);
    const titles = report.checks.map(({ title }) => title).join("\n");
    expect(titles).toMatch(/not 1 to 4.*game_over is true/s);
    expect(JSON.stringify(report)).not.toMatch(/1 to 3|\b20 /);
  });

  test("one more than the limit is refused", async () => {
    expect(failures(await grade("nim.py", edited(VARIED, "TAKES = 4", "TAKES = 5")))).toEqual([
      "isValidMove.takes",
    ]);
  });

  test("the kit and the game follow", async () => {
    const cwd = folderWith({ "nimgrade.config.json": JSON.stringify({ assignment: "lab02", options }) });
    expect(await nimgrade(["kit", "lab02", "--out", "kit"], { cwd })).toMatchObject({ exitCode: 0 });
    const [readme, starter] = ["README.md", "nim.ts"].map((name) =>
      readFileSync(join(cwd, "kit", name), "utf8"),
    );
    expect(readme).toContain(`${"=".repeat(30)}\n1 $$$$\n`);
    expect(readme + starter).not.toMatch(/1 to 3|isOver/);
    expect(starter).toContain("export function gameOver(");
    const { stdout } = await nimgrade(["play", "--config", "nimgrade.config.json"], { cwd, input: "1\n" });
    expect(stdout).toMatch(/^={30}\n1 \$\n.*1 to 4/s);
  });

  test.for([
    [{ maxTak: 4 }, 'no option "maxTak". Did you mean "maxTake"?'],
    [{ maxTake: "4" }, "must be a number"],
    [{ maxTake: 0 }, "from 1 to 99"],
    [{ names: { isOvr: "x" } }, 'no "isOvr" to rename'],
    [{ names: { isOver: "update" } }, "both spelt update"],
    [{ names: { isOver: "game over" } }, "cannot be the name"],
  ])("%j is refused", async ([options, says]) => {
    expect((await graderFor({ options })("nim.ts", TS)).error?.message).toContain(says);
  });
});

describe("as an earlier term had it", () => {
  const EARLIER = changed(
    PY,
    ["create_game_state", "create_token_counts"],
    ["min(row, token_max) for row in range(1, size + 1)", "max(token_max - row, 1) for row in range(size)"],
    ["draw_game_state", "draw_board"],
    ["    print(BAR)\n    for", '    print("Game board.\\n")\n    print(BAR)\n    for'],
    ['"#"', '"$"'],
  );
  const folder = folderWith({ "solution.py": EARLIER });
  const names = { createGameState: "create_token_counts", drawGameState: "draw_board" };
  const grade = graderFor({ options: { names }, reference: join(folder, "solution.py") });

  test("its solution passes, also with an empty row that lacks the space", async () => {
    const trimmed = edited(
      EARLIER,
      'print(number, "$" * tokens)',
      'print(f"{number} {chr(36) * tokens}".strip())',
    );
    expect([verdictOf(await grade("nim.py", EARLIER)), verdictOf(await grade("nim.py", trimmed))]).toEqual([
      10, 10,
    ]);
  });

  test("a title or hint that no longer fits is not shown, and one that fits is", async () => {
    const wrong = changed(
      EARLIER,
      ["max(token_max - row, 1)", "min(row, token_max)"],
      ["list(game_state)", "game_state"],
    );
    const [create, update] = failedChecks(await grade("nim.py", wrong));
    expect(create).toMatchObject({
      title: "create_token_counts makes the board that the assignment describes",
    });
    expect([create.failure.hint, update.id, typeof update.failure.hint]).toEqual([
      undefined,
      "update.unchanged",
      "string",
    ]);
  });

  test("verify proves the new reference and the renamed starters", async () => {
    const config = join(
      folderWith({
        "c.json": JSON.stringify({ options: { names }, reference: join(folder, "solution.py") }),
      }),
      "c.json",
    );
    expect((await nimgrade(["verify", "--config", config])).stdout).toContain("3 as expected, 0 different");
  });
});

test("a function whose suite is advice may be absent, from the work and from the reference", async () => {
  const without = PY.replace(/def is_over.*?\n\n\n/s, "");
  expect((await graderFor({})("nim.py", without)).score).toBe(0);
  expect(verdictOf(await graderFor({ advice: ["isOver"] })("nim.py", without))).toBe(10);
  const reference = join(folderWith({ "solution.py": without }), "solution.py");
  expect(verdictOf(await graderFor({ advice: ["isOver"], reference })("nim.py", without))).toBe(10);
});
