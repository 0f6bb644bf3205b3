import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished, type TestContext } from "vitest";
import { need } from "./needs.ts";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Tests share one browser, since starting it costs more than most of them. It ends with this process. */
let launched: Promise<Browser> | undefined;

export const PHONE = { width: 360, height: 640 };

/** Whether all of an element can be seen without scrolling. */
export function isOnScreen(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return right > left && left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
  });
}

/**
 * Opens a file in Chromium, or the site of a server that the test runs.
 * The test fails if the page throws, opens a dialog or asks for anything else.
 */
export async function openPage(context: Pick<TestContext, "skip">, where: string | URL): Promise<Page> {
  launched ??= chromium.launch({ executablePath: need(context, "chromium"), args: FLAGS });
  const browser = await launched;
  const isFile = typeof where === "string";
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: isFile });
  const url = (isFile ? pathToFileURL(where) : where).href;
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    "request",
    (request) =>
      request.url().startsWith(url) ||
      request.url().startsWith("blob:") ||
      troubles.push(`request: ${request.url()}`),
  );
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  return page;
}
