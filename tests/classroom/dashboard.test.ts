import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderDashboard } from "../../harness/classroom/dashboard/html.ts";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { folderWith } from "../support/cli.ts";
import { graded, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

const MARKUP = '</script><img src=x onerror="alert(1)"><!--';

const at = (line) => ({ file: "nim.ts", line });
const FAILURE = {
  kind: "wrong-value",
  message: "isValidMove gave the wrong answer.",
  after: "isValidMove([2], 0, 2)",
  call: "isValidMove([1], 0, 1)",
  expected: "true",
  actual: "false",
  hint: "A player may take a whole row.",
  location: at(150),
  trace: [
    { location: at(149), code: "const left = state[row];", effect: "left = 1" },
    { location: at(150), code: "return count < left;", effect: "returns false" },
  ],
};
const CHECKS = [
  { id: "valid", suite: "moves", title: "isValidMove allows moves", status: "failed", failure: FAILURE },
  { id: "game", suite: "game", title: "a game", status: "skipped", blockedBy: "valid" },
];
const REPORT = { status: "failed", score: 0, maxScore: 10, checks: CHECKS, advice: [] };
const CODE = `${"\n".repeat(148)}const left = state[row];\nreturn count < left;\n`;

const GRADE = {
  ...{ rosterName: null, group: null, score: 5, points: 5, status: "passed", isExcused: false },
  ...{ late: false, daysLate: 0, reason: "", override: null, submittedAt: null, commit: null },
};
const FAILED = { score: 0, status: "failed", reason: 'Failed "isValidMove allows moves", and 1 more check.' };
const MISSING = { score: null, status: "missing", late: null, daysLate: null };

function dashboardOf(grades, review = []) {
  const students = grades.map((grade) => ({
    grade: { ...GRADE, name: grade.student, ...grade },
    mistakes:
      grade.status === "failed" ? [{ check: "valid", title: CHECKS[0].title, kind: "wrong-value" }] : [],
    text: `The report of ${grade.student}`,
  }));
  const workOf = (index) =>
    grades[index].status === "failed"
      ? { report: REPORT, excerpts: [{ title: "nim.ts", text: `// ${index}${CODE}`, marked: [150] }] }
      : undefined;
  const about = { title: "Lab", source: "a test", seed: 0, points: 5, notes: [], scoresDocumentation: true };
  return saved("index.html", [...renderDashboard({ ...about, students, review, workOf })].join(""));
}

const CLASS = [
  { student: "1", name: "acornada", rosterName: "Ada Acorn", group: "Pair 1" },
  { student: "2", name: "birchbo", rosterName: "Bo Birch", ...FAILED },
  { student: "3", rosterName: "Cy Cedar", ...FAILED, score: 5, override: { score: 5, reason: "Appeal" } },
  { student: "4", rosterName: "Di Dogwood", ...FAILED, isExcused: true },
  { student: "5", rosterName: "Ed Elm", ...MISSING },
  { student: "6", name: "firfay", score: 4, late: true, daysLate: 2 },
  { student: "7", rosterName: "Mo Maple", daysLate: null },
  { student: "8", rosterName: "Simon Spruce", score: null, status: "error", reason: "It is a link." },
];
const REVIEW = [
  { student: "2", kind: "copy", detail: "The same code as 3." },
  { student: MARKUP, kind: "doubtful-join", detail: "It fits nobody." },
];

const listed = (page) => page.locator("tbody button").allTextContents();
const press = (within, name) => within.getByRole("button", { name }).first().press("Enter");

test("shows a graded class, and opens a student's failures and source, by keyboard alone", async (context) => {
  const { out, read } = await graded(
    folderWith({
      "ada.ts": RIGHT,
      "bo.ts": WRONG,
      "cy.ts": UNDOCUMENTED,
      "zoë.ts": WRONG,
      "<b>eve.ts": `${RIGHT}\nthrow new Error(${JSON.stringify(MARKUP)}); // ${MARKUP}`,
      "fay.zip": "corrupt",
    }),
  );
  const page = await openPage(context, join(out, "index.html"));
  expect(await page.getByRole("region", { name: "Summary" }).textContent()).toMatch(
    /20% pass rate .* 1 of 5 .*1 not graded.*1 zero for documentation alone "advice": \["documentation"\]/,
  );
  expect(await page.locator(".check").first().textContent()).toMatch(/^isOver .* 2$/);

  await press(page, /^2 students .*bo, zoë/);
  expect(await listed(page)).toEqual(["bo", "zoë"]);
  await press(page, /^Stop showing/);
  await press(page, /^Score$/);
  await page.keyboard.press("Enter");
  expect(await listed(page)).toEqual(["ada", "<b>eve", "bo", "cy", "zoë", "fay"]);

  await page.locator("tbody button").first().press("ArrowDown");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: "<b>eve" });
  expect(await dialog.locator("article").textContent()).toContain(MARKUP);
  expect(await dialog.locator(".marked").textContent()).toContain(`// ${MARKUP}`);
  expect(await page.locator("img, b").count()).toBe(0);
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").textContent()).toBe("<b>eve");

  await page.keyboard.type("/ZOE\n");
  const text = page.getByRole("dialog", { name: "zoë" }).locator(".text pre");
  expect(await text.textContent()).toBe(read("reports/zoë.txt"));
  await page.keyboard.press("Escape");
  expect(await page.locator("tbody :focus").textContent()).toBe("zoë");
});

test("everyone is shown with their final result, and found by name", async (context) => {
  const page = await openPage(context, dashboardOf(CLASS, REVIEW));
  const rows = await page.locator("tbody tr").allInnerTexts();
  expect(
    rows.map((row) =>
      row
        .replace(/\s+/g, " ")
        .replace(/Failed ".*/, "")
        .trim(),
    ),
  ).toEqual([
    "Ada Acorn 1 Pair 1 5/5 passed",
    "Bo Birch 2 0/5 failed",
    "Cy Cedar 3 5/5 passed override",
    "Di Dogwood 4 – excused",
    "Ed Elm 5 – missing",
    "firfay 6 4/5 partial 2 days late",
    "Mo Maple 7 5/5 passed time unknown",
    "Simon Spruce 8 – not graded It is a link.",
  ]);
  expect(await page.getByRole("region", { name: "Summary" }).textContent()).toMatch(
    /^60% pass rate.*1 partial.*1 failed.*1 not graded.*1 missing.*1 excused.*1 late.*1 time unknown.*1 override /,
  );
  for (const [query, found] of [
    ["Birch, Bo", ["Bo Birch"]],
    ["Mo", ["Mo Maple"]],
    ["Fir, Fay", ["firfay"]],
    ["pair 1", ["Ada Acorn"]],
    ["isValidMove", ["Bo Birch", "Cy Cedar", "Di Dogwood"]],
    ["Valid", []],
  ]) {
    await page.getByRole("searchbox").fill(query);
    expect(await listed(page), query).toEqual(found);
  }

  const review = page.getByRole("region", { name: "Review" });
  expect(await review.textContent()).toContain(
    `Doubtful join 1${MARKUP} It fits nobody.Possible copy 1Bo Birch`,
  );
  await press(review, "Possible copy");
  expect(await listed(page)).toEqual(["Bo Birch"]);
  await press(review, "Bo Birch");
  const shown = await page.getByRole("dialog").innerText();
  const { message, after, call, hint } = FAILURE;
  for (const text of [message, after, call, hint, "left = 1", "1 more check will run", "The same code as 3."])
    expect(shown).toContain(text);
  await press(page, /^Step$/);
  expect(await page.locator(".current").textContent()).toBe("const left = state[row];\n");
  expect(await isOnScreen(page.locator(".current"))).toBe(true);
});

test("on a narrow screen, the name stays with its row and on top of its dialog", async (context) => {
  const page = await openPage(context, dashboardOf(CLASS, REVIEW));
  for (const size of [{ width: 800, height: 500 }, PHONE]) {
    await page.setViewportSize(size);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
    const row = page.locator("tbody tr").nth(1);
    await row.locator(".reason").click();
    const dialog = page.getByRole("dialog");
    const top = [dialog.getByRole("heading", { name: "Bo Birch" }), dialog.getByText("Close")];
    await dialog.waitFor();
    expect(await Promise.all([...top, dialog.getByText(FAILED.reason)].map(isOnScreen))).not.toContain(false);
    await dialog.locator(".marked").scrollIntoViewIfNeeded();
    expect(await Promise.all(top.map(isOnScreen))).toEqual([true, true]);
    await page.keyboard.press("Escape");
    expect(await Promise.all([row.locator(":focus"), row.locator(".reason")].map(isOnScreen))).toEqual([
      true,
      true,
    ]);
  }
});

test("a trace and a line's link act on the screen, also far down a long file", async (context) => {
  const padded = (lines) => "// padding padding padding\n".repeat(lines) + WRONG;
  const { out } = await graded(folderWith({ "bo.ts": padded(100), "cy.ts": padded(3000) }));
  const page = await openPage(context, join(out, "index.html"));
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 640 });
    await page.locator("tbody button").first().click();
    const step = page.getByRole("button", { name: "Step", exact: true });
    await step.scrollIntoViewIfNeeded();
    const place = await step.boundingBox();
    for (const code of ["function isOver", "tokens <= 1"]) {
      await page.mouse.click(place.x + 5, place.y + 5);
      expect(await step.boundingBox()).toEqual(place);
      const shown = page.locator(width === 360 ? ".now code" : ".current");
      expect([await shown.textContent(), await isOnScreen(shown)]).toEqual([
        expect.stringContaining(code),
        true,
      ]);
    }
    await page.keyboard.press("Escape");
    await page.locator("tbody button").last().click();
    await page.locator("article .link").click();
    expect(await isOnScreen(page.locator(".current.marked"))).toBe(true);
    await page.keyboard.press("Escape");
  }
});

test("at 5,000 students the page stays small, draws few rows, and finds anyone", async (context) => {
  const grades = Array.from({ length: 5000 }, (_, index) => ({
    student: `s${index}`,
    ...FAILED,
    daysLate: null,
  }));
  const path = dashboardOf(
    grades,
    grades.map(({ student }) => ({ student, kind: "unknown-lateness", detail: "" })),
  );
  expect(statSync(path).size).toBeLessThan(3_000_000);

  const page = await openPage(context, path);
  expect(await page.getByRole("region", { name: "Summary" }).textContent()).not.toContain("0 late");
  expect([await page.locator("tbody tr").count(), await page.locator(".kind p").count()]).toEqual([100, 3]);
  await page.locator(".more").press("Enter");
  expect(await page.locator(":focus").textContent()).toBe("s100");
  await page.keyboard.type("/s4321\n");
  expect(await page.locator(".line").first().textContent()).toBe("// 4321\n");
});
