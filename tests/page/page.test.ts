import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { openPage } from "../support/browser.ts";
import { check, edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import {
  choose,
  drop,
  fileWith,
  IS_OVER,
  lab02Page,
  madePage,
  RIGHT,
  reportAfter,
  unpacked,
  WRONG,
} from "./support.ts";

const SPLIT = {
  "nim.ts": `${edited(RIGHT, IS_OVER, "  return isEmpty(state);")}\nimport { isEmpty } from "./é/helper.ts";`,
  "é/helper.ts": "export const isEmpty = (state: number[]) => state.every((it) => it === 0);",
};
const MARKUP = '</script><img src=x onerror="alert(1)"><!--';

const OWN_ASSIGNMENT = `import { calls, defineAssignment, hint } from "nimgrade";
export default defineAssignment({
  id: "double", title: "Doubling", file: "work", reference: "./solution.py",
  checks: [calls("double", "doubles", [[2], [3]], { hints: [hint("square", "Is that the square?")] })],
});`;

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

let lab02: string;
beforeAll(async () => {
  lab02 = await lab02Page();
});

test("the page is small, and holds no solution and no path of this machine", () => {
  const everything = unpacked(lab02);
  expect(everything).toContain("nimgrade/plan/");
  for (const secret of ["tokens === 0", "tokens===0", process.cwd()])
    expect(everything.includes(secret), secret).toBe(false);
  expect(statSync(lab02).size).toBeLessThan(3_500_000);
});

test("it replaces an earlier page, and nothing else", async () => {
  const make = (out, assignment = "lab02") => nimgrade(["page", assignment, "--out", out]);
  const [mine, earlier] = [fileWith("index.html", "mine"), fileWith("old.html", readFileSync(lab02))];
  const never = join(folderWith(), "check.html");
  const results = await Promise.all([make(mine), make(folderWith()), make(never, "lab2"), make(earlier)]);
  expect(results.map(({ exitCode }) => exitCode)).toEqual([2, 2, 2, 0]);
  expect([readFileSync(mine, "utf8"), existsSync(never)]).toEqual(["mine", false]);
});

test("a page with Windows line ends works, and one that was cut short says so", async (context) => {
  const html = readFileSync(lab02, "utf8");
  const page = await openPage(context, fileWith("check.html", html.replaceAll("\n", "\r\n")));
  expect((await choose(page, fileWith("nim.ts", RIGHT))).score).toBe(10);
  const cut = await openPage(context, fileWith("check.html", html.slice(0, html.length / 2)));
  expect((await choose(cut, fileWith("nim.ts", RIGHT))).error.message).toContain("Download it again");
});

test("a dropped file or folder is checked again on each save", async (context) => {
  const page = await openPage(context, lab02);
  const file = fileWith("nim.ts", WRONG);
  expect((await drop(page, file)).score).toBe(0);
  expect(await page.getByRole("status").textContent()).toContain("each time that you save");
  expect((await reportAfter(page, () => writeFileSync(file, RIGHT))).score).toBe(10);
  expect((await reportAfter(page, () => rmSync(file))).error.message).toContain("could not be read");

  const folder = folderWith({
    ...SPLIT,
    "node_modules/nim.ts": WRONG,
    "env/pyvenv.cfg": "",
    "env/nim.ts": WRONG,
  });
  expect(await drop(page, folder)).toEqual(await check(folder));
  // As an editor does it that saves by renaming.
  const mistaken = fileWith("helper.ts", "export const isEmpty = () => false;");
  expect((await reportAfter(page, () => renameSync(mistaken, join(folder, "é/helper.ts")))).score).toBe(0);
  expect(await page.locator("#paths option").allTextContents()).toEqual(
    expect.arrayContaining(["nim.ts", "é/helper.ts"]),
  );
});

test("zips are opened, and what cannot be graded gets a reason and no zero", async (context) => {
  const page = await openPage(context, lab02);
  const fromWindows = Object.entries(SPLIT).map(([path, text]) => [`lab\\${path.replace("/", "\\")}`, text]);
  const zip = zipOf({ ...Object.fromEntries(fromWindows), "__MACOSX/nim.ts": WRONG });
  expect(await choose(page, fileWith("lab.zip", zip))).toMatchObject({
    score: 10,
    submission: { entry: "lab/nim.ts" },
  });
  for (const [path, reason] of [
    [fileWith("lab.zip", zip.subarray(0, 200)), "lab.zip is damaged"],
    [
      fileWith("lab.zip", zipSync({ "nim.ts": new Uint8Array(65 * 2 ** 20) }, { level: 1 })),
      "limit of 64 MiB",
    ],
    [fileWith("lab.tar.gz", "x"), "other than zip"],
    [fileWith("lab.pdf", "%PDF-1.7\n"), "lab.pdf is a PDF"],
    [fileWith("nim.ts", ""), "nim.ts is empty"],
    [fileWith("nim.py", reference("lab02/nim.py")), "nim.py is Python"],
    [fileWith("nim.ts", SPLIT["nim.ts"]), "open your whole folder"],
    [folderWith({ "a/nim.ts": RIGHT, "b/nim.ts": WRONG }), "could be the submission"],
  ]) {
    expect((await choose(page, path)).score, reason).toBeNull();
    const shown = await page.locator("#report").textContent();
    expect(shown).toContain(reason);
    expect(shown).not.toContain("Score");
  }
});

test("an endless loop leaves the page alive, and student text stays text", async (context) => {
  const page = await openPage(context, lab02);
  const endless = fileWith("nim.ts", edited(RIGHT, IS_OVER, "  while (true) {}"));
  const report = await reportAfter(page, async () => {
    await page.setInputFiles("#files", endless);
    await page.getByRole("status").getByText("Checking nim.ts").waitFor();
    await page.getByRole("tab", { name: "Task" }).press("Enter");
    const state = () => ["task", "progress"].map((id) => document.getElementById(id).hidden);
    expect(await page.evaluate(state)).toEqual([false, false]);
  });
  expect(failedChecks(report)[0].failure.kind).toBe("timeout");

  const deep = await choose(page, fileWith("nim.ts", edited(RIGHT, IS_OVER, "  return !isOver(state);")));
  expect([deep.score, deep.error.message]).toEqual([null, expect.stringContaining("recursion went deeper")]);
  expect(await page.locator(".cm-line.marked").textContent()).toContain("!isOver");

  await choose(page, fileWith("<b>.ts", `${RIGHT}\nthrow new Error(${JSON.stringify(MARKUP)});`));
  expect(await page.getByRole("region", { name: "Findings" }).textContent()).toContain(MARKUP);
  expect(await page.locator("img[src], b").count()).toBe(0);
  expect((await choose(page, fileWith("nim.ts", RIGHT))).score).toBe(10);
});

test("it works in a course site's frame, and its policy stops requests from the page and its worker", async (context) => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const frame = `<link rel="icon" href="data:,"><iframe src="/check.html" sandbox="allow-scripts" width="900" height="800">`;
    response.setHeader("content-type", "text/html").end(url === "/" ? frame : readFileSync(lab02));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const site = `http://127.0.0.1:${server.address().port}/`;
  const page = await openPage(context, new URL(site));
  const [, frame] = page.frames();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    frame.getByText("Open file").click(),
  ]);
  await chooser.setFiles(fileWith("nim.ts", RIGHT));
  await frame.getByText("Score: 10/10").waitFor();
  expect(await frame.locator("#kept").textContent()).toContain("cannot keep your work");

  await page.goto(`${site}check.html`);
  await choose(page, fileWith("nim.ts", RIGHT));
  const tryToFetch = (url) =>
    fetch(url).then(
      () => "sent",
      () => "refused",
    );
  for (const place of [page, page.workers().at(-1)])
    expect(await place.evaluate(tryToFetch, `${site}canary`)).toBe("refused");
  expect(asked).toEqual(["/", "/check.html", "/check.html"]);
});

test("an instructor's own assignment gets a page, with its hints and the config's settings", async (context) => {
  const cwd = folderWith({
    "nimgrade.config.json": JSON.stringify({ assignment: "./assignment.ts" }),
    "assignment.ts": OWN_ASSIGNMENT,
    "solution.py": "def double(secret_name):\n    return 2 * secret_name\n",
    "work.py": "def double(n):\n    return n * n\n",
  });
  const own = await madePage(["--seed", "7"], { cwd });
  expect(unpacked(own).match(`secret_name|${cwd}|${process.cwd()}`)?.[0]).toBeUndefined();
  expect(statSync(own).size).toBeLessThan(25_000_000);

  const page = await openPage(context, own);
  const report = await choose(page, join(cwd, "work.py"));
  expect(report).toEqual(
    await check("work.py", ["--config", "nimgrade.config.json", "--seed", "7"], { cwd }),
  );
  expect([report.seed, failedChecks(report)[0].failure.hint]).toEqual([7, "Is that the square?"]);
  for (const [code, reason] of [
    ["from helper import double", "If it is a file of your own, open your whole folder"],
    ["from .helper import double", "open your whole folder"],
    ["from . import helper", "open your whole folder"],
    ["TIMES = int(open('times.txt').read())\ndef double(n): return TIMES * n", "open your whole folder"],
    [
      "import numpy\ndef double(n): return int(numpy.multiply(2, n))",
      '"numpy", which this page cannot offer',
    ],
  ])
    expect((await choose(page, fileWith("work.py", code))).error?.message, code).toContain(reason);
  const endless = await choose(page, fileWith("work.py", "def double(n):\n    while True: pass"));
  expect(failedChecks(endless)[0].failure.kind).toBe("timeout");
  expect((await choose(page, join(cwd, "solution.py"))).score).toBe(10);
});
