import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { failedChecks } from "../../model/report.ts";
import { escapeMarkup, inertLine } from "../../model/text.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import type { Graded } from "../class.ts";
import type { Grade } from "../grade.ts";
import { byCheck, byMistake, isZeroForDocumentation } from "../mistakes.ts";
import type { Verdict } from "../outputs/folder.ts";
import {
  type About,
  DASHBOARD_SCHEMA,
  type Detail,
  LOT_SIZE,
  type Overview,
  type StudentRow,
} from "./data.ts";

/** The page, in pieces, so that no more than one lot of students' sources is in memory at a time. */
export function* renderDashboard(
  about: About,
  all: Graded[],
  verdictOf: (student: string) => Verdict | undefined,
): Generator<string> {
  const [script = "", style] = ["js", "css"].map((it) =>
    readFileSync(packagePath(`dist/pages/dashboard.${it}`), "utf8"),
  );
  const hash = createHash("sha256").update(script).digest("base64");
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(about.title)}: grades</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. The same grades are in grades.csv.</noscript>
<script type="application/json" id="overview">${JSON.stringify(overviewOf(about, all)).replaceAll("<", "\\u003c")}</script>
`;
  for (let first = 0; first < all.length; first += LOT_SIZE) {
    const details = all
      .slice(first, first + LOT_SIZE)
      .map(({ grade }) => detailOf(grade.status === "error" ? undefined : verdictOf(grade.student)));
    const packed = deflateSync(JSON.stringify(details)).toString("base64");
    yield `<script type="text/plain" id="lot-${first / LOT_SIZE}">${packed}</script>\n`;
  }
  yield `<script>${script}</script>\n</body>\n</html>\n`;
}

function overviewOf(about: About, all: Graded[]): Overview {
  const mistakes = all.map((graded) => graded.mistakes);
  return {
    schema: DASHBOARD_SCHEMA,
    ...about,
    notes: about.notes.map(inertLine),
    rows: all.map(({ grade }) => rowOf(grade)),
    checks: byCheck(mistakes),
    mistakes: byMistake(mistakes),
    undocumented: all.flatMap((graded, index) => (isZeroForDocumentation(graded) ? [index] : [])),
  };
}

function rowOf({ student, name, score, gradedScore, status, late, reason, commit }: Grade): StudentRow {
  const texts = { student: inertLine(student), name: inertLine(name), reason: inertLine(reason) };
  return { ...texts, score, gradedScore, status, late, commit };
}

function detailOf(verdict: Verdict | undefined): Detail {
  if (verdict === undefined) return { failures: [], advice: [], excerpts: [] };
  return {
    failures: failedChecks(verdict.report),
    advice: verdict.report.advice,
    excerpts: verdict.excerpts,
  };
}
