// A student with no editor does the whole lab in the page.
import { readFileSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { check, edited, folderWith, reference } from "../support/cli.ts";
import {
  choose,
  downloaded,
  drop,
  fileWith,
  IS_OVER,
  lab02Page,
  madePage,
  paste,
  press,
  RIGHT,
  reportAfter,
  WRONG,
  write,
} from "./support.ts";

const STARTER = readFileSync("specs/lab02/starter/nim.ts", "utf8");
const ENDLESS = edited(RIGHT, IS_OVER, "  for (let turn = 0; ; turn++) {}");
const LONG = `${"// A long preamble.\n".repeat(300)}${WRONG}`;

let lab02: string;
beforeAll(async () => {
  lab02 = await lab02Page();
});

const text = async (page) => (await downloaded(page))[1];
const checked = (page) => reportAfter(page, () => press(page, "Check"));
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

test("the task and the starter are there, and the work is checked and stepped through by keyboard", async (context) => {
  const page = await openPage(context, lab02);
  expect(await page.getByRole("tabpanel").innerText()).toMatch(
    /takes the last token loses.*isOver is documented/s,
  );
  await write(page, "if (true) {");
  await page.keyboard.type("\nx\n}\n\ty");
  await page.keyboard.press("Tab");
  expect(await downloaded(page)).toEqual(["nim.ts", "if (true) {\n  x\n}\n\ty  "]);

  await write(page, WRONG);
  const report = await reportAfter(page, async () => {
    for (const key of ["Escape", "Tab", "Enter"]) await page.keyboard.press(key);
  });
  expect(report).toEqual(await check(fileWith("nim.ts", WRONG)));
  const { hint, trace, call } = failedChecks(report)[0].failure;
  const shown = await page.getByRole("tabpanel").innerText();
  for (const words of ["Score: 0/10", hint, call]) expect(shown).toContain(words);
  expect(await page.locator(".cm-line.marked").textContent()).toContain("// too soon");
  for (const it of [".score", ".cm-line.marked"]) expect(await isOnScreen(page.locator(it)), it).toBe(true);
  for (const { code } of trace) {
    await page.getByRole("button", { name: "Step", exact: true }).press("Enter");
    expect(await page.locator(".cm-line.current").textContent()).toContain(code);
  }

  await page.locator(".verdict").evaluate((it) => it.remove());
  await page.keyboard.press("Control+Enter");
  await page.locator(".verdict").waitFor();
  expect(await focused(page)).toBe("Step");
});

test("a score is out of date while the code differs, and the marks follow their lines", async (context) => {
  const page = await openPage(context, lab02);
  await choose(page, fileWith("nim.ts", WRONG));
  const state = async () => [
    await page.locator("#outdated").isVisible(),
    await page.locator("#result-tab").innerText(),
  ];
  expect(await state()).toEqual([false, "Result 0/10"]);
  await page.getByRole("textbox", { name: "Your code" }).press("Control+Home");
  await page.keyboard.type("\n\n");
  expect(await state()).toEqual([true, "Result out of date"]);
  await press(page, /^nim\.ts:\d+$/);
  expect(await page.locator(".cm-line.marked.current").textContent()).toContain("// too soon");
  for (let step = 0; step < 2 && (await state())[0]; step++) await page.keyboard.press("Control+z");
  expect(await state()).toEqual([false, "Result 0/10"]);
});

test("nothing takes typed work away: a reload, a paste, a file, a PDF, Start over or another tab", async (context) => {
  const page = await openPage(context, lab02);
  await write(page, "// Zoë's\n");
  await page.reload();
  expect(await page.locator("#kept").textContent()).toBe("Your work is kept in this browser.");
  expect(await text(page)).toBe("// Zoë's\n");
  await paste(page, "// pasted\n");
  const typed = "// pasted\n// Zoë's\n";
  expect(await text(page)).toBe(typed);
  await choose(page, fileWith("nim.ts", "%PDF-1.4"));
  expect(await text(page)).toBe(typed);

  const fromWindows = `\ufeff${RIGHT.replaceAll("\n", "\r\n")}`;
  await choose(page, fileWith("Nim (2).ts", fromWindows));
  expect(await downloaded(page)).toEqual(["nim.ts", fromWindows]);
  await page.reload();
  await press(page, "Undo");
  expect(await text(page)).toBe(typed);
  await press(page, "Start over");
  expect(await text(page)).toBe(STARTER);
  expect((await reportAfter(page, () => paste(page, RIGHT))).score).toBe(10);
  for (const before of [STARTER, typed]) {
    await page.keyboard.press("Control+z");
    expect(await text(page)).toBe(before);
  }

  const [other] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await write(other, "// from the other tab");
  await page.getByText("// from the other tab").waitFor();
  await other.close();
  await press(page, "Undo");
  expect(await text(page)).toBe(typed);
});

test("work that an earlier page kept opens, and work that cannot be kept brings a warning", async (context) => {
  const page = await openPage(context, lab02);
  const kept =
    '{"work":{"files":[["nim.ts","// \xc3\xa9"],["a.ts","1"]],"edits":[["a.ts","2"]],"open":"nim.ts"}}';
  await page.getByRole("textbox", { name: "Your code" }).waitFor();
  await page.evaluate((it) => localStorage.setItem("nimgrade/draft/1:lab02:typescript", it), kept);
  await page.reload();
  const [zip] = await Promise.all([page.waitForEvent("download"), press(page, "Download all")]);
  const files = Object.entries(unzipSync(readFileSync(await zip.path())));
  expect(files.map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual([
    ["nim.ts", "// é"],
    ["a.ts", "2"],
  ]);

  const data = Object.fromEntries([..."abcdefg"].map((name) => [`${name}.txt`, "x".repeat(1e6)]));
  await choose(page, folderWith({ "nim.ts": RIGHT, ...data }));
  await page.getByText("This browser cannot keep your work").waitFor();
});

test("each file of a folder is edited in turn, and typing ends the following of the disk", async (context) => {
  const page = await openPage(context, lab02);
  const main = `${edited(RIGHT, IS_OVER, "  return isEmpty(state);")}\nimport { isEmpty } from "./helper.ts";`;
  const folder = folderWith({
    "nim.ts": main,
    "helper.ts": "export const isEmpty = () => {\n  throw 1;\n};",
  });
  expect((await drop(page, folder)).score).toBe(0);
  await page.getByLabel("File to edit").selectOption("helper.ts");
  await write(page, "export const isEmpty = (rows) => rows.every((it) => it === 0);");
  expect(await page.getByRole("status").textContent()).toContain("no longer checked");
  writeFileSync(`${folder}/helper.ts`, "// from the disk");
  await page.getByLabel("File to edit").selectOption("nim.ts");
  expect((await checked(page)).score).toBe(10);
  await press(page, "Undo");
  expect(await downloaded(page)).toEqual(["helper.ts", expect.stringContaining("throw 1")]);
});

test("Stop ends a check, and so does a new file", async (context) => {
  const config = fileWith("config.json", JSON.stringify({ limits: { callMs: 600_000, totalMs: 600_000 } }));
  const page = await openPage(context, await madePage(["lab02", "--config", config]));
  const hang = async () => {
    await page.setInputFiles("#files", fileWith("nim.ts", ENDLESS));
    await page.getByText("If a loop in it never ends").waitFor();
    const [worker] = page.workers();
    return { ended: new Promise((resolve) => worker.on("close", resolve)) };
  };
  const first = await hang();
  await press(page, "Stop");
  expect(await page.getByRole("status").textContent()).toBe("Stopped.");
  await first.ended;
  const second = await hang();
  expect((await choose(page, fileWith("nim.ts", RIGHT))).score).toBe(10);
  await second.ended;
});

test("on a phone nothing is too wide, Step stays under the finger, and the link shows its line", async (context) => {
  const page = await openPage(context, lab02);
  await page.setViewportSize(PHONE);
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  expect(await width()).toBe(PHONE.width);
  await write(page, LONG);
  await press(page, "Check");
  await page.locator(".verdict").waitFor();
  expect([await isOnScreen(page.locator(".verdict")), await width()]).toEqual([true, PHONE.width]);

  const step = page.getByRole("button", { name: "Step", exact: true });
  await step.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const place = await step.boundingBox();
  for (const code of await page.locator(".step code").allTextContents()) {
    await page.mouse.click(place.x + 5, place.y + 5);
    expect(await page.locator(".now").innerText()).toContain(code);
    expect([await step.boundingBox(), await isOnScreen(page.locator(".now"))]).toEqual([place, true]);
  }
  await page.locator(".cm-scroller").evaluate((it) => it.scrollTo(0, 0));
  await press(page, /^nim\.ts:\d+$/);
  await expect.poll(() => isOnScreen(page.locator(".cm-line.current").getByText("return"))).toBe(true);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
});

test("on a Python page, other languages are named, and code from Jupyter becomes a notebook", async (context) => {
  const page = await openPage(context, await lab02Page("python"));
  await page.getByRole("textbox", { name: "Your code" }).waitFor();
  const refusal = "is TypeScript, and this page checks only Python";
  expect((await reportAfter(page, () => paste(page, RIGHT))).error.message).toContain(refusal);
  await write(page, RIGHT);
  expect((await checked(page)).error.message).toContain(refusal);

  await page.getByRole("textbox", { name: "Your code" }).press("Control+a");
  const fromJupyter = `${reference("lab02/nim.py")}\n%matplotlib inline\n!pip install nothing\n`;
  expect((await reportAfter(page, () => paste(page, fromJupyter))).score).toBe(10);
  await page.getByRole("textbox", { name: "Your code" }).press("Control+End");
  await page.keyboard.insertText('# %% [code]\ndef is_over(rows):\n    """Never."""\n    return 1 / 0');
  const report = await checked(page);
  expect(failedChecks(report)[0].failure.location).toMatchObject({ cell: 2, line: 3 });
  expect(await page.locator(".cm-line.marked").allTextContents()).toContain("    return 1 / 0");
  expect(await check(fileWith(...(await downloaded(page))), ["-a", "lab02"])).toEqual(report);
});
