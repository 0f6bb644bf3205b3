import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { folderWith } from "../support/cli.ts";
import { CLASS, DESKTOP, dashboardOf, FAILED, FAILURE, listed, MARKUP, press, REVIEW } from "./dashboard.ts";
import { graded, RIGHT, UNDOCUMENTED, WRONG } from "./support.ts";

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

  await page.locator("tbody .student").first().press("ArrowDown");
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
        .replace(/Failed ".*|Set score/, "")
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
    ["bbirch@example.edu", ["Bo Birch"]],
  ]) {
    await page.getByRole("searchbox").fill(query);
    expect(await listed(page), query).toEqual(found);
  }

  const review = page.getByRole("region", { name: "Review" });
  expect(await review.textContent()).toContain(`${MARKUP}  It fits nobody.Possible copy 1`);
  await press(review, "Possible copy");
  expect(await listed(page)).toEqual(["Bo Birch"]);
  await press(page, /^Bo Birch$/);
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
    await page.waitForURL(({ hash }) => hash === "");
    expect(await Promise.all([row.locator(":focus"), row.locator(".reason")].map(isOnScreen))).toEqual([
      true,
      true,
    ]);
  }
});

test.for([DESKTOP, PHONE])("the address keeps the view, at $width px", async (size, context) => {
  const page = await openPage(context, dashboardOf(CLASS, REVIEW, { timeZone: "America/New_York" }));
  await page.setViewportSize(size);
  await page.locator(".tile.failed").click();
  await page.getByRole("searchbox").fill("ada");
  expect(await listed(page)).toEqual([]);
  await page.getByRole("button", { name: "Show Ada Acorn, outside this filter" }).click();
  expect(await listed(page)).toEqual(["Ada Acorn"]);

  await page.locator(".check").click();
  await press(page, /^Name$/);
  await page.keyboard.press("Enter");
  const view = page.url();
  await page.reload();
  expect(await listed(page)).toEqual(["Di Dogwood", "Cy Cedar", "Bo Birch"]);

  const dialog = page.getByRole("dialog", { name: "Bo Birch" });
  await press(page.locator("tbody"), "Bo Birch");
  expect(await dialog.textContent()).toContain("Handed in: 2026-03-14 23:58:00 America/New_York");
  await page.goBack();
  await dialog.waitFor({ state: "detached" });
  await page.goForward();
  await page.reload();
  await dialog.getByText("Close").click();
  await page.waitForURL(view);
  expect(await listed(page)).toHaveLength(3);
  // Closing left no step behind for Back to undo.
  await page.goBack();
  expect(page.url()).toBe("about:blank");
});

test("a report stays open through a double click and a selection, and keys scroll it", async (context) => {
  const page = await openPage(context, dashboardOf(CLASS, REVIEW, { timeZone: "-03:30" }));
  const dialog = page.getByRole("dialog");
  const name = page.locator("tbody .student").nth(1);
  await page.setViewportSize({ width: 1900, height: 400 });
  await name.scrollIntoViewIfNeeded();
  await name.hover({ position: { x: 1, y: 5 } });
  for (const clickCount of [1, 2]) {
    // The second click comes down on the backdrop.
    if (clickCount === 2) await page.mouse.move(5, 5);
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await dialog.waitFor();
  }
  expect(await dialog.textContent()).toContain("2026-03-15 00:28:00 UTC-03:30");
  await page.keyboard.press("PageDown");
  await expect.poll(() => dialog.locator(".contents").evaluate((it) => it.scrollTop)).toBeGreaterThan(100);

  await dialog.getByRole("heading", { name: "Bo Birch" }).hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  expect(await dialog.count()).toBe(1);
  await page.mouse.click(5, 5);
  expect(await dialog.count()).toBe(0);
});

test.for([DESKTOP, PHONE])(
  "copies come as groups and open side by side, at $width px",
  async (size, context) => {
    const review = ["2", "3", "4"].map((student) => ({ student, kind: "copy", detail: "" }));
    const page = await openPage(context, dashboardOf(CLASS, review, { copies: [["2", "3", "4"]] }));
    await page.setViewportSize(size);
    expect(await page.locator(".item").allTextContents()).toEqual([
      expect.stringContaining("Bo Birch, Cy Cedar, Di Dogwood"),
    ]);
    await page.getByRole("button", { name: "Compare" }).click();
    const differing = page.locator(".differs");
    await page.getByRole("dialog").waitFor();
    expect(await differing.allTextContents()).toEqual(["// 1\n", "// 2\n"]);
    await page.getByLabel("Second student").selectOption("Di Dogwood (4)");
    await expect.poll(() => differing.allTextContents()).toEqual(["// 1\n", "// 3\n"]);
    const [left, right] = await Promise.all((await differing.all()).map((it) => it.boundingBox()));
    expect([left.y === right.y, left.x + left.width < right.x, await isOnScreen(differing.last())]).toEqual([
      true,
      true,
      true,
    ]);
  },
);

test("a trace and a line's link act on the screen, also far down a long file", async (context) => {
  const padded = (lines) => "// padding padding padding\n".repeat(lines) + WRONG;
  const { out } = await graded(folderWith({ "bo.ts": padded(100), "cy.ts": padded(3000) }));
  const page = await openPage(context, join(out, "index.html"));
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 640 });
    await page.locator("tbody .student").first().click();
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
    await page.locator("tbody .student").last().click();
    await page.locator("article .link").click();
    expect(await isOnScreen(page.locator(".current.marked"))).toBe(true);
    await page.keyboard.press("Escape");
  }
});

test("at 5,000 students the page stays small, draws few rows, and finds anyone", async (context) => {
  const grades = Array.from({ length: 5000 }, (_, index) => ({
    student: `s${index}`,
    ...FAILED,
    late: null,
    held: ["unknown-lateness"],
    daysLate: null,
  }));
  const path = dashboardOf(
    grades,
    grades.map(({ student }) => ({ student, kind: "unknown-lateness", detail: "" })),
  );
  expect(statSync(path).size).toBeLessThan(3_000_000);

  const page = await openPage(context, path);
  expect(await page.getByRole("region", { name: "Summary" }).textContent()).not.toContain("0 late");
  expect([await page.locator("tbody tr").count(), await page.locator(".item").count()]).toEqual([100, 3]);
  await page.getByText("4997 more", { exact: true }).click();
  await page.getByText("4897 more").waitFor();
  await page.locator(".more").press("Enter");
  expect(await page.locator(":focus").textContent()).toBe("s100");
  await page.keyboard.type("/s4321\n");
  expect(await page.locator(".line").first().textContent()).toBe("// 4321\n");
});
