import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Graded } from "../../harness/classroom/class.ts";
import { renderDashboard } from "../../harness/classroom/dashboard/render.ts";
import { mistakesOf } from "../../harness/classroom/mistakes.ts";
import { openPage } from "../support/browser.ts";
import { folderWith } from "../support/cli.ts";
import { batch, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

const MARKUP = '</script><img src=x onerror="alert(1)"><!--';
const PATIENCE = { timeout: 30_000 };

test("shows the class, and opens a student's failures and source, by keyboard alone", async (context) => {
  const { out } = await batch(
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
  const listed = () => page.locator("tbody button").allTextContents();
  const press = (name: RegExp | string) => page.getByRole("button", { name }).first().press("Enter");
  const summary = await page.getByRole("region", { name: "Summary" }).textContent();
  expect(summary).toMatch(
    /20% pass rate 1 of 5 passed.*1 not graded.*1 zero for documentation alone "advice": \["documentation"\]/,
  );
  expect(await page.locator(".check").first().textContent()).toMatch(/^isOver .* 2$/);

  await press(/^2 students .*bo, zoë/);
  expect(await listed()).toEqual(["bo", "zoë"]);
  await press(/^Stop showing/);
  await press(/^Score$/);
  await page.keyboard.press("Enter");
  expect(await listed()).toEqual(["ada", "<b>eve", "bo", "cy", "zoë", "fay"]);
  await page.keyboard.type("/ZOE");
  expect(await listed()).toEqual(["zoë"]);
  await page.getByRole("searchbox").fill("");

  await page.locator("tbody button").first().press("ArrowDown");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: "<b>eve" });
  expect(await dialog.getByRole("region", { name: "Failures" }).textContent()).toContain(MARKUP);
  expect(await dialog.locator(".marked").textContent()).toContain(`// ${MARKUP}`);
  expect(await page.locator("img, b").count()).toBe(0);
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").textContent()).toBe("<b>eve");
});

test("at 5,000 students the page stays small, draws few rows, and finds anyone", async (context) => {
  const { read } = await batch(folderWith({ "bo.ts": WRONG }));
  const { grade, ...report } = JSON.parse(read("reports/bo.json"));
  const all = Array.from({ length: 5000 }, (_, index): Graded => {
    const student = `s${index}`;
    return {
      grade: { ...grade, student, name: student },
      mistakes: mistakesOf(report),
      stem: student,
      isReused: false,
    };
  });
  const about = { title: "Lab", source: "a test", seed: 0, notes: [], scoresDocumentation: true };
  const pieces = renderDashboard(about, all, (student) => {
    return {
      sources: "",
      rules: "",
      report,
      excerpts: [{ title: "nim.ts", text: `// ${student}\n${WRONG}`, marked: [] }],
    };
  });
  const path = saved("index.html", [...pieces].join(""));
  expect(statSync(path).size).toBeLessThan(3_000_000);

  const page = await openPage(context, path);
  expect(await page.locator("tbody tr").count()).toBe(100);
  await page.getByRole("button", { name: "Show more" }).press("Enter");
  expect(await page.locator(":focus").textContent()).toBe("s100");
  await page.getByRole("searchbox").fill("s4321");
  await page.getByRole("button", { name: "s4321", exact: true }).click();
  expect(await page.locator(".line").first().textContent(PATIENCE)).toBe("// s4321\n");
});
