import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Report } from "../../harness/model/report.ts";
import { edited, folderWith, nimgrade, reference } from "../support/cli.ts";

export const RIGHT = reference("lab02/nim.ts");
export const IS_OVER = "  return state.every((tokens) => tokens === 0);";
export const WRONG = edited(
  RIGHT,
  IS_OVER,
  "  for (const tokens of state) {\n    if (tokens === 0) {\n      return true; // too soon\n    }\n  }\n  return false;",
);

export function fileWith(name: string, content: string | Uint8Array): string {
  return join(folderWith({ [name]: content }), name);
}

/** Runs `nimgrade page`, and returns the file's path. */
export async function madePage(args: string[], options = {}): Promise<string> {
  const out = join(folderWith(), "check.html");
  const { stderr, exitCode } = await nimgrade(["page", ...args, "--out", out], options);
  expect([stderr, exitCode]).toEqual(["", 0]);
  return out;
}

const made = new Map<string, Buffer>();

/** Each is made once, since packing an engine takes seconds. */
export async function lab02Page(language = "typescript"): Promise<string> {
  const html = made.get(language) ?? readFileSync(await madePage(["lab02", "--language", language]));
  made.set(language, html);
  return fileWith("check.html", html);
}

/** All of a page as text, with what it carries packed. */
export function unpacked(path: string): string {
  return readFileSync(path, "utf8").replace(/<script type="text\/plain"[^>]*>([^<]+)/g, (_, packed) =>
    inflateSync(Buffer.from(packed, "base64")).toString("latin1"),
  );
}

/** Does something that starts a check, and returns the report that the page then saves. */
export async function reportAfter(page: Page, action: () => unknown): Promise<Report> {
  await page.locator("#report").evaluate((result) => result.replaceChildren());
  await action();
  await page.locator(".verdict").waitFor({ timeout: 100_000 });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save the report" }).press("Enter"),
  ]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

/** Chooses a file or a folder, as a browser without the newer pickers does. */
export function choose(page: Page, path: string): Promise<Report> {
  return reportAfter(page, () =>
    page.setInputFiles(statSync(path).isDirectory() ? "#folder" : "#files", path),
  );
}

/** Drags files or folders from the disk, as the operating system does. */
export function drop(page: Page, ...files: string[]): Promise<Report> {
  return reportAfter(page, async () => {
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  });
}

/** Chooses a file and saves its report, in one message to the browser, which is far quicker than `choose`. */
export function savedFor(page: Page, name: string, content: Uint8Array): Promise<string> {
  return page.evaluate(
    async ([name, base64]) => {
      const [input, result] = ["files", "report"].map((id) => document.getElementById(id));
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
      await new Promise((shown) =>
        new MutationObserver(() => result.hasChildNodes() && shown()).observe(result, { childList: true }),
      );

      const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
      const saved = new Promise((resolve) => Object.assign(URL, { createObjectURL: resolve }));
      HTMLAnchorElement.prototype.click = () => {};
      result.querySelector(".verdict button").click();
      [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
      return (await saved).text();
    },
    [name, Buffer.from(content).toString("base64")],
  );
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The name and text of the file that Download saves. The editor draws only the lines that are in sight. */
export async function downloaded(page: Page): Promise<[string, string]> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#download").press("Enter"),
  ]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

/** Types over all that is in the editor. */
export async function write(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Your code" }).press("Control+a");
  await page.keyboard.insertText(text);
}

/** Pastes where the keyboard's focus is. */
export function paste(page: Page, text: string): Promise<unknown> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    return document.activeElement.dispatchEvent(event);
  }, text);
}
