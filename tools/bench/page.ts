// The self-check page: its size, and how long a student waits for a report.

import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { type Browser, chromium } from "playwright-core";
import { profileOf } from "../../harness/languages/profile.ts";
import type { StarterLanguage } from "../../harness/model/language.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { median, run, secondsFor } from "./measure.ts";

const VISITS = 3;
const LATER_CHECKS = 3;
/** A student takes longer than this between two checks. */
const PAUSE_MS = 500;
const QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"];

/**
 * Makes a page in `folder`, and checks the assignment's reference solution with it. The first time runs from opening
 * the file in a new browser to the score, and a later one from choosing the file again. Both are medians.
 */
export async function measurePage(
  assignment: string,
  language: StarterLanguage,
  folder: string,
): Promise<string> {
  const out = join(folder, "check.html");
  const flags = ["--language", language, "--out", out];
  await run([process.execPath, packagePath("harness/cli/nimgrade.js"), "page", assignment, ...flags], folder);
  const solution = packagePath("reference", assignment, `nim${profileOf(language).extension}`);
  const { stdout: executablePath } = await execa("sh", ["-c", "command -v chromium"]);
  const visits: number[][] = [];
  while (visits.length < VISITS) {
    const browser = await chromium.launch({ executablePath, args: QUIET });
    visits.push(await visit(browser, out, solution).finally(() => browser.close()));
  }
  const first = median(visits.flatMap((times) => times.slice(0, 1)));
  const later = median(visits.flatMap((times) => times.slice(1)));
  const megabytes = statSync(out).size / 1e6;
  return `${megabytes.toFixed(1)} MB, first report ${first.toFixed(2)} s, later ones ${later.toFixed(2)} s`;
}

/** The seconds until each report of one visit. */
async function visit(browser: Browser, file: string, solution: string): Promise<number[]> {
  const page = await browser.newPage({ offline: true });
  const check = async (): Promise<void> => {
    await page.evaluate(() => document.getElementById("report")?.replaceChildren());
    await page.setInputFiles("#files", solution);
    const score = await page.waitForFunction(() => document.querySelector(".verdict")?.textContent);
    const verdict = await score.jsonValue();
    if (!verdict?.includes("Score: 10/10")) throw new Error(`The page said: ${verdict}`);
  };
  const times = [await secondsFor(() => page.goto(pathToFileURL(file).href).then(check))];
  while (times.length <= LATER_CHECKS) {
    await page.waitForTimeout(PAUSE_MS);
    times.push(await secondsFor(check));
  }
  return times;
}
