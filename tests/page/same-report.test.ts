// The page has no judge of its own: for every fixture, it saves the very bytes that `check` prints.
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { departures, knownCases } from "../../harness/authoring/node/known-cases.ts";
import { makePage } from "../../harness/distribution/page/html.ts";
import { graderOf, openAuthored } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { failedChecks } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { renderJson } from "../../harness/reporters/json.ts";
import { allFiles } from "../../harness/source/files.ts";
import { BUILT_IN } from "../../specs/index.ts";
import { openPage } from "../support/browser.ts";
import { need } from "../support/needs.ts";
import { fileWith, savedFor } from "./support.ts";

const PAGES = BUILT_IN.flatMap((id) => ["typescript", "python"].map((language) => ({ id, language })));

/** One file as it is, and a folder as a zip. */
function handedIn(files, { entry }) {
  if (entry !== undefined) return [entry, files.read(entry)];
  const entries = allFiles(files).map((path) => [path, files.read(path)]);
  return ["work.zip", zipSync(Object.fromEntries(entries), { level: 0 })];
}

test.for(PAGES)(
  "each $language fixture of $id gets its known verdict, and the same report in Chromium",
  { timeout: 600_000 },
  async ({ id, language }, context) => {
    const settings = resolveSettings({ assignment: id });
    const [authored] = await openAuthored(settings);
    const carriesNetworkx = language === "python" && authored.assignment.packages.length > 0;
    if (carriesNetworkx) need(context, "networkx");
    const grader = await graderOf([authored], settings);
    const page = await openPage(context, fileWith("check.html", await makePage(authored, grader, language)));
    expect(/NetworkX Developers/.test(await page.locator("#licences").textContent())).toBe(carriesNetworkx);
    // Without a graphics card, drawing each report would take longer than grading it.
    await page.addStyleTag({ content: "html { display: none }" });
    const cases = knownCases(authored)
      .map((known) => ({ ...known, files: grader.host.openFiles(known.source) }))
      .filter(({ files, source }) => {
        const paths = source.entry === undefined ? allFiles(files) : [source.entry];
        return paths.some((path) => /\.(py|ipynb)\b/i.test(path)) === (language === "python");
      });
    expect(cases.length).toBeGreaterThan(10);

    for (const { name, files, source, expected } of cases) {
      const [report, saved] = await Promise.all([
        gradeSource(grader, source),
        savedFor(page, ...handedIn(files, source)),
      ]);
      expect.soft(departures(expected, report), name).toEqual([]);
      // A package that only the machine's own Python has is beyond a page, and so is the depth of Node's stack.
      const kinds = [...new Set(failedChecks(report).map(({ failure }) => failure.kind))];
      const isTooDeep = report.isolation === "quickjs" && kinds.join() === "stack-overflow";
      if (["quickjs", "wasm", null].includes(report.isolation) && !isTooDeep)
        expect.soft(saved, name).toBe(renderJson(report));
      else expect.soft(JSON.parse(saved).score, name).toBeNull();
    }
  },
);
