// Settling scores in the dashboard.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { folderWith } from "../support/cli.ts";
import { CLASS, DESKTOP, dashboardOf, FAILED, press } from "./dashboard.ts";
import { graded, RIGHT, saved, WRONG } from "./support.ts";

const HELD = [
  { student: "a", score: 4, held: ["unknown-lateness"], digest: "first" },
  { student: "b", ...FAILED, held: ["other-file"], digest: "first" },
  { student: "c", held: ["kept-grade"] },
];
const REVIEW = HELD.map(({ student, held }) => ({ student, kind: held[0], detail: "In doubt." }));
const HEADER = "\ufeffstudent,score,reason,feedback,name\n";

const controls = (within, name) =>
  within.getByRole("group", { name: `Score of ${name}`, exact: true }).last();

async function setScore(within, name, ...texts) {
  const own = controls(within, name);
  await own.getByRole("button", { name: /Set score|Change/ }).click();
  for (const [index, text] of texts.entries()) await own.locator("input").nth(index).fill(text);
  await own.getByText("Save").click();
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, /^Download/)]);
  expect(file.suggestedFilename()).toBe("overrides.csv");
  return readFileSync(await file.path(), "utf8");
}

test.for([DESKTOP, PHONE])(
  "held scores are settled, and survive a reload, at $width px",
  async (size, context) => {
    const warnings = ["upload.csv was not written."];
    const page = await openPage(
      context,
      dashboardOf(HELD, REVIEW, { warnings, overridesPath: "my appeals.csv" }),
    );
    await page.setViewportSize(size);
    const held = page.locator(".tile.held");
    expect(await Promise.all([held, page.getByText(warnings[0])].map(isOnScreen))).toEqual([true, true]);
    expect(await page.getByRole("region", { name: "Decisions" }).count()).toBe(0);

    const review = page.getByRole("region", { name: "Review" });
    expect(await controls(review, "c").textContent()).toBe("Set score");
    await review.getByText("Accept 4/5").dblclick();
    expect(await controls(page, "a").textContent()).toContain("accepted 4/5");

    await press(review, /^b$/);
    const dialog = page.getByRole("dialog");
    for (const refused of [
      ["6", "Too much"],
      ["-1", "Too little"],
      ["two", "A word"],
      ["2", " "],
    ]) {
      await setScore(dialog, "b", ...refused);
      await dialog.locator("input").first().press("Escape");
      expect(await controls(dialog, "b").textContent(), `${refused}`).toBe("Accept 0/5Set score");
    }
    await setScore(dialog, "b", "2,5", "Appeal; see mail", "Half marks");
    await page.keyboard.press("Escape");
    await setScore(page, "c", "1", "A slip");
    await page.keyboard.press("Enter");

    await page.reload();
    expect(await held.textContent()).toBe("3 held not in the upload, 2 decided");
    expect(await download(page)).toBe(`${HEADER}a,accept 4,,,a\nb,2.5,"Appeal; see mail",Half marks,b\n`);
    const command = page.getByText(/^nimgrade batch work --overrides (["'])my appeals.csv\1$/);
    expect(await isOnScreen(command)).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(size.width);
  },
);

test("a decision holds for one assignment, and for the work that it was made about", async (context) => {
  const path = dashboardOf(HELD, REVIEW);
  const page = await openPage(context, path);
  await press(controls(page, "a"), "Accept");
  await setScore(page, "b", "3", "Appeal");
  const bar = page.getByRole("region", { name: "Decisions" });
  const rerun = async (grades, rest = {}) => {
    dashboardOf(grades, [], { path, ...rest });
    await page.reload();
  };

  await rerun(HELD, { title: "Another lab" });
  expect([await bar.count(), await page.locator(".stale").isVisible()]).toEqual([0, false]);
  await rerun([HELD[0], { ...HELD[1], digest: "second" }]);
  expect(await page.locator(".stale").innerText()).toMatch(/^1 decision set aside.* b \(set to 3\/5\)/);
  expect(await download(page)).toBe(`${HEADER}a,accept 4,,,a\n`);
  await press(page, "dismiss");

  // Once applied it is gone, even if that score is held again.
  await rerun([{ ...HELD[0], held: [] }]);
  await rerun(HELD);
  expect([await bar.count(), await page.locator(".stale").isVisible()]).toEqual([0, false]);
});

test("two tabs of one page share their decisions, and another class's page does not", async (context) => {
  const page = await openPage(context, dashboardOf(HELD));
  const beside = async (url) => {
    const [tab] = await Promise.all([page.waitForEvent("popup"), page.evaluate((it) => void open(it), url)]);
    await tab.locator(".students").waitFor();
    return tab;
  };
  const tab = await beside(page.url());
  await press(controls(tab, "a"), "Accept");
  await controls(page, "a").getByText("accepted").waitFor();
  await press(controls(page, "b"), "Accept");
  expect(await download(page)).toBe(`${HEADER}a,accept 4,,,a\nb,accept 0,,,b\n`);
  const other = await beside(pathToFileURL(dashboardOf(HELD)).href);
  expect(await controls(other, "a").textContent()).toBe("Accept 4/5Set score");
});

test("what version 1 stored is read, what is damaged is not, and a store that refuses is told of", async (context) => {
  const page = await openPage(context, dashboardOf(CLASS));
  const store = async (text) => {
    await page.evaluate((text) => {
      const [{ basis }] = JSON.parse(document.getElementById("overview").textContent).rows;
      localStorage.setItem(`nimgrade/decisions/1 Lab ${location.pathname}`, text.replace("BASIS", basis));
    }, text);
    await page.reload();
  };
  await store('{"schema":');
  expect(await controls(page, "Ada Acorn").textContent()).toBe("Set score");
  await store(`{"schema":"nimgrade/decisions/1","decisions":[null,{"student":"2","action":"set"},
    {"student":"1","basis":"BASIS","action":"set","score":1,"reason":"Why","feedback":""}]}`);
  expect(await download(page)).toBe(`${HEADER}1,1,Why,,Ada Acorn\n3,5,Appeal,,Cy Cedar\n`);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await setScore(page, "Bo Birch", "1", "Why");
  expect(await page.locator(".download p").innerText()).toMatch(/^2 decisions .* download before you leave/);
});

test("batch reads the downloaded file as it was meant, with the overrides that were in force", async (context) => {
  const work = folderWith({
    "ada/nim.ts": WRONG,
    "=bo/nim.ts": WRONG,
    "cy/nim.ts": WRONG,
    "zoë/nim.ts": WRONG,
    "zoë/final.ts": RIGHT,
  });
  // The whole class makes one mistake.
  const accept = ["doubtful-reference"];
  const earlier = saved("earlier.csv", "student,score,reason\nada,7,First appeal\ncy,2,A slip\n");
  const { out } = await graded(work, { overrides: earlier, accept });
  const page = await openPage(context, join(out, "index.html"));
  expect(await page.locator(".tile.held").textContent()).toMatch(/^1 held/);
  const reason = '=1+1, "quoted"; é';
  await setScore(page, "=bo", "9.5", reason, "+ Well argued");
  await press(controls(page, "cy"), "Remove override");
  await press(controls(page, "zoë"), "Accept 0/10");
  const text = await download(page);
  expect(text).not.toMatch(/(^|,)"?[=+]/m);

  // The file alone is enough, as a folder that remembers nothing shows.
  const overrides = saved("overrides.csv", text);
  for (const folder of [{}, { out }]) {
    const { column, read, review } = await graded(work, { overrides, accept, ...folder });
    expect(column("score")).toEqual({ "'=bo": "9.5", ada: "7", cy: "0", zoë: "0" });
    expect(review()).not.toContain("other-file zoë");
    const letters = read(`reports/${readdirSync(join(out, "reports")).find((it) => it.endsWith("bo.txt"))}`);
    expect([letters.includes("+ Well argued"), letters.includes("quoted")]).toEqual([true, false]);
  }
  await page.reload();
  expect(await page.locator(".tile.held, .download, .stale").filter({ visible: true }).count()).toBe(0);
  await press(controls(page, "=bo"), "Set score");
  expect(await page.getByLabel("Reason").inputValue()).toBe(reason);
});
