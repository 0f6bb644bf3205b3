import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { check, edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const SAMPLE = readFileSync("fixtures/activity8/games/sample.txt", "utf8").trim().split(" ➜ ");
const SOLUTION = reference("activity8/nim.ts");

async function simulate(args, options = {}) {
  const out = join(folderWith(), "new folder");
  const result = await nimgrade(["simulate", ...args, "--out", out], options);
  const read = (name) => readFileSync(join(out, name), "utf8");
  const scores = () => {
    const { nodes, links } = JSON.parse(read("graph.json"));
    return Object.fromEntries(links.map((it) => [`${nodes[it.source].id} ${nodes[it.target].id}`, it.score]));
  };
  return { ...result, out, read, scores };
}

const returning = (path) =>
  folderWith({ "nim.js": `export const generateGamePath = () => ${JSON.stringify(path)};` });

let fair: Awaited<ReturnType<typeof simulate>>;
beforeAll(async () => {
  fair = await simulate([]);
});

test("100,000 fair games give the course's format and the expected scores", () => {
  const { nodes, links } = JSON.parse(fair.read("graph.json"));
  expect([nodes.length, links.length]).toEqual([20, 34]);
  expect(nodes[0]).toEqual({ id: "p1-10", marks: 10, player: 1 });
  // Five standard deviations around the exact values.
  expect(Math.abs(fair.scores()["p1-10 p2-9"] - 26_367)).toBeLessThan(700);
  expect(Math.abs(fair.scores()["p1-10 p2-8"] - 23_047)).toBeLessThan(700);
  expect(
    fair.scores()["p1-1 p2-0"] +
      fair.scores()["p1-2 p2-0"] +
      fair.scores()["p2-1 p1-0"] +
      fair.scores()["p2-2 p1-0"],
  ).toBe(100_000);
  expect(fair.stdout).toContain("13 of the 13");
});

test("only the winner's moves score, and G is not needed", async () => {
  const { scores, stdout } = await simulate(["--games", "7"], { cwd: returning(SAMPLE) });
  const scored = Object.entries(scores()).filter(([, score]) => score !== 0);
  expect(Object.fromEntries(scored)).toEqual({
    "p1-10 p2-8": 7,
    "p1-7 p2-6": 7,
    "p1-4 p2-3": 7,
    "p1-1 p2-0": 7,
  });
  expect(stdout).toContain("27 never came up");
});

test.for([
  ["reference/activity8/nim.ts", undefined],
  ["reference/activity8/nim.py", "python"],
  ["fixtures/activity8/right/magics-ten-million-ipynb", "networkx"],
] as const)("the seed decides the files of %s", async ([path, needed], context) => {
  const python = needed === undefined ? [] : ["--python", need(context, needed)];
  const files = async (seed, options) => {
    const { read } = await simulate([path, "--games", "500", "--seed", seed, ...python], options);
    return [read("graph.json"), read("index.html")];
  };
  const [first, again, other] = [await files("1"), await files("1", { isAlone: true }), await files("2")];
  expect(again).toEqual(first);
  expect(other[0]).not.toEqual(first[0]);
});

test("an illegal path is explained as check explains it, and nothing is written", async () => {
  const folder = returning(SAMPLE.slice(0, -1));
  const solution = folderWith({ "nim.js": `export const G = {};\n${readFileSync(join(folder, "nim.js"))}` });
  const { failure } = failedChecks(await check(solution)).find(({ id }) => id === "generateGamePath.legal");
  const { stdout, exitCode, out } = await simulate([folder]);
  expect(stdout.replace(/\s+/g, " ")).toContain(failure.message);
  expect(stdout.replace(/\s+/g, " ")).toContain(failure.hint);
  expect([exitCode, existsSync(out)]).toEqual([1, false]);
});

test("one illegal game late in a run is enough to refuse it", async () => {
  const late = `let games = 0;\n${edited(SOLUTION, "return path;", "return ++games === 21000 ? path.slice(1) : path;")}`;
  const { stdout, exitCode, out } = await simulate([folderWith({ "nim.ts": late })]);
  expect(stdout).toContain("The path starts at");
  expect([exitCode, existsSync(out)]).toEqual([1, false]);
});

test("a package that Python lacks is not the student's mistake", async (context) => {
  const code = `${reference("activity8/nim.py")}\nimport no_such_package\nG = no_such_package.make()\n`;
  const folder = folderWith({ "nim.py": code });
  const { stderr, exitCode } = await simulate([folder, "--python", need(context, "python")]);
  expect(stderr).toContain("no_such_package");
  expect(exitCode).toBe(2);
});

test("it replaces its own files, and no one else's", async () => {
  const out = folderWith();
  const run = (folder) => nimgrade(["simulate", "--games", "5", "--out", folder]);
  expect([(await run(out)).exitCode, (await run(out)).exitCode]).toEqual([0, 0]);
  const site = folderWith({ "index.html": "mine" });
  expect((await run(site)).exitCode).toBe(2);
  expect(readFileSync(join(site, "index.html"), "utf8")).toBe("mine");
});

test("the page draws the graph, and traces the handout's game", async (context) => {
  const page = await openPage(context, join(fair.out, "index.html"));
  const centre = (id) => page.locator(`.wide [data-state="${id}"] circle`).boundingBox();
  const [a, b, c] = [await centre("p1-7"), await centre("p2-7"), await centre("p1-6")];
  expect([a.x === b.x, a.y < b.y, a.y === c.y, a.x < c.x]).toEqual([true, true, true, true]);

  const drawn = await page.$$eval(".wide .move", (moves) =>
    moves.map((it) => [
      `${it.dataset.from} ${it.dataset.to}`,
      Number(it.querySelector("line").getAttribute("stroke-width")),
    ]),
  );
  const widths = drawn.toSorted(([x], [y]) => fair.scores()[x] - fair.scores()[y]).map(([, width]) => width);
  expect(widths).toHaveLength(34);
  expect(widths).toEqual(widths.toSorted((x, y) => x - y));
  expect(widths.at(-1)).toBeGreaterThan(5 * widths[0]);
  expect(await page.locator('.wide [data-state="p1-8"] text').allTextContents()).toEqual([
    "p1-8",
    "take 2 ✓",
    "take 2",
  ]);

  const traced = () => page.$$eval(".wide .move.traced", (moves) => moves.map((it) => it.dataset.to).sort());
  await page.getByRole("button", { name: "Trace" }).press("Enter");
  expect(await traced()).toEqual(SAMPLE.slice(1).sort());
  await page.getByRole("button", { name: "p1-7", exact: true }).click();
  expect(await traced()).toEqual(["p1-7", "p2-8"]);
  expect(await page.locator("#story").textContent()).toBe("Move 2: Player 2 takes 1, and leaves 7.");
  await page.getByRole("button", { name: "Trace" }).click();
  expect(await traced()).toEqual([]);

  await page.getByRole("button", { name: "State p2-9" }).locator(".name").click();
  expect(await traced()).toEqual(["p1-7", "p1-8"]);
  expect(await page.locator("#story").textContent()).toContain("Whatever Player 2 takes, Player 1 can force");
  await page.getByRole("button", { name: "State p1-8" }).press("Enter");
  expect(await page.locator("#story").textContent()).toContain("Player 1 can force a win by taking 2.");

  await page.setViewportSize(PHONE);
  await page.getByRole("button", { name: "Trace" }).click();
  const shown = await page.locator(".tall .state.traced, #story").all();
  expect(await Promise.all(shown.map(isOnScreen))).toEqual([...SAMPLE, "story"].map(() => true));
});

test("the page hides nothing of the graph or the table, in a window of any shape", async (context) => {
  const page = await openPage(context, join(fair.out, "index.html"));
  const styleOf = (from, to) =>
    page.locator(`[data-from="${from}"][data-to="${to}"]:visible`).evaluate((it) => {
      const { color, opacity } = getComputedStyle(it);
      return { color, opacity };
    });
  for (const [width, height] of [
    [1280, 500],
    [667, 375],
    [390, 844],
    [320, 640],
  ]) {
    await page.setViewportSize({ width, height });
    await page.reload();
    await page.evaluate(() => scrollTo(0, 0));
    const [graph, bar] = [
      await page.locator("figure").boundingBox(),
      await page.locator("#sample").boundingBox(),
    ];
    expect(bar.y >= graph.y + graph.height || bar.x >= graph.x + graph.width, `${width}`).toBe(true);
    expect(await page.locator(".scrolls").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

    const moves = () => Promise.all([styleOf("p2-8", "p1-6"), styleOf("p2-8", "p1-7")]);
    const [learned, other] = await moves();
    expect(learned.color).not.toBe(other.color);
    const state = page.getByRole("button", { name: "State p2-8" });
    await state.locator(".name").click();
    await page.mouse.move(0, 0);
    expect(await moves()).toEqual([learned, other]);
    expect(await page.locator("#story").textContent()).toContain("the learned move is to take 2");
    expect([await isOnScreen(state), await isOnScreen(page.locator("#story"))]).toEqual([true, true]);
  }
});

test("a file's name stays text in the page", async () => {
  const file = join(folderWith({ "a&'b.ts": SOLUTION }), "a&'b.ts");
  expect((await simulate([file, "--games", "1"])).read("index.html")).toContain("a&#38;&#39;b.ts");
});
