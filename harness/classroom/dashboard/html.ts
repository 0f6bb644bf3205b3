import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { escapeMarkup } from "../../model/text.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import type { ClassResults } from "../results.ts";
import { type Detail, LOT_SIZE, lotId } from "./data.ts";
import { overviewOf } from "./overview.ts";

/** The page, in pieces, so that no more than one lot of students' sources is in memory at a time. */
export function* renderDashboard(results: ClassResults): Generator<string> {
  const [script = "", style] = ["js", "css"].map((it) =>
    readFileSync(packagePath(`dist/pages/dashboard.${it}`), "utf8"),
  );
  const showTime = clockOf(results.timeZone);
  const hash = createHash("sha256").update(script).digest("base64");
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(results.title)}: grades</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. The same grades are in grades.csv.</noscript>
<script type="application/json" id="overview">${JSON.stringify(overviewOf(results)).replaceAll("<", "\\u003c")}</script>
`;
  for (let first = 0; first < results.students.length; first += LOT_SIZE) {
    const packed = deflateSync(JSON.stringify(lotFrom(results, first, showTime))).toString("base64");
    yield `<script type="text/plain" id="${lotId(first)}">${packed}</script>\n`;
  }
  yield `<script>${script}</script>\n</body>\n</html>\n`;
}

function lotFrom(results: ClassResults, first: number, showTime: (instant: string) => string): Detail[] {
  return results.students
    .slice(first, first + LOT_SIZE)
    .map(({ grade: { commit, submittedAt }, text }, offset) => {
      const { report, excerpts = [] } = results.workOf(first + offset) ?? {};
      return { commit, handedIn: submittedAt ? showTime(submittedAt) : undefined, text, report, excerpts };
    });
}

/** Spells times as a clock in the zone showed them, whatever the zone of the reader. */
function clockOf(zone = "UTC"): (instant: string) => string {
  // Node 20 knows no zone that is an offset.
  const [, sign, hours, minutes] = /^([-+])(\d\d):(\d\d)$/.exec(zone) ?? [];
  const shift = sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000 : 0;
  const format = new Intl.DateTimeFormat("sv", {
    dateStyle: "short",
    timeStyle: "medium",
    timeZone: sign ? "UTC" : zone,
  });
  return (instant) => `${format.format(Date.parse(instant) + shift)} ${sign ? "UTC" : ""}${zone}`;
}
