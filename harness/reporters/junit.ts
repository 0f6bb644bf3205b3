import type { CheckResult, Report } from "../model/report.ts";
import { escapeMarkup, inert } from "../model/text.ts";
import { headline, lineInFile, NOT_GRADED, whySkipped } from "./outcome.ts";
import { renderFailure } from "./text.ts";
import { ADVICE_HEADING, adviceTexts } from "./wording.ts";

type Attributes = Record<string, string | number | null | undefined>;

/** JUnit XML: a test case for each check. When no grade could be given, one case with an `error`. */
export function renderJunit(report: Report): string {
  const name = report.assignment ?? "nimgrade";
  const count = (status: string): number => report.checks.filter((check) => check.status === status).length;
  const errors = report.status === "error" ? 1 : 0;
  const cases = errors > 0 ? errorCase(report, name) : report.checks.flatMap((it) => checkCase(report, it));
  const totals = { tests: report.checks.length + errors, failures: count("failed"), errors };
  const suite = parent("testsuite", { name, ...totals, skipped: count("skipped") }, [
    ...properties(report),
    ...cases,
    leaf("system-out", {}, notes(report)),
  ]);
  const lines = parent("testsuites", { name: "nimgrade", ...totals }, suite);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}

function properties({ status, score, maxScore }: Report): string[] {
  const known = Object.entries({ status, score, maxScore }).filter(([, value]) => value !== null);
  return parent(
    "properties",
    {},
    known.map(([name, value]) => leaf("property", { name, value })),
  );
}

function notes(report: Report): string {
  const advice = adviceTexts(report).map((text) => `${ADVICE_HEADING}: ${text}`);
  return [headline(report), ...advice].join("\n");
}

function errorCase({ error }: Report, classname: string): string[] {
  const cause = leaf("error", { type: error?.kind, message: error?.message }, NOT_GRADED);
  return parent("testcase", { classname, name: "The submission can be graded" }, [cause]);
}

function checkCase(report: Report, check: CheckResult): string[] {
  const names = { classname: `${report.assignment}.${check.suite}`, name: check.title };
  if (check.status === "passed") return [leaf("testcase", names)];
  if (check.status === "skipped")
    return parent("testcase", names, [leaf("skipped", { message: whySkipped(report, check.blockedBy) })]);
  const { kind, message, location } = check.failure;
  return parent("testcase", { ...names, file: location?.file, line: lineInFile(location) }, [
    leaf("failure", { type: kind, message }, renderFailure(check.failure)),
  ]);
}

function parent(name: string, attributes: Attributes, children: string[]): string[] {
  return [`<${opening(name, attributes)}>`, ...children.map((line) => `  ${line}`), `</${name}>`];
}

function leaf(name: string, attributes: Attributes, text?: string): string {
  const start = opening(name, attributes);
  return text === undefined ? `<${start}/>` : `<${start}>${escapeXml(text)}</${name}>`;
}

function opening(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([key, value]) => `${key}="${escapeXml(String(value)).replaceAll("\n", "&#10;")}"`);
  return [name, ...pairs].join(" ");
}

/** XML cannot hold control codes at all. The two other escapes keep a CI log from obeying the text. */
function escapeXml(text: string): string {
  return escapeMarkup(inert(text)).replaceAll("::", "&#58;&#58;").replaceAll("##[", "##&#91;");
}
