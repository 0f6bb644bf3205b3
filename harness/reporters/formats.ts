// Every format in which a report can be written.
import type { Report } from "../model/report.ts";
import { renderClassroom50 } from "./classroom50.ts";
import { renderEditor } from "./editor.ts";
import { renderGithub } from "./github.ts";
import { renderGradescope } from "./gradescope.ts";
import { renderJson } from "./json.ts";
import { renderJunit } from "./junit.ts";
import { renderPrairieLearn } from "./prairielearn.ts";
import { renderText } from "./text.ts";
import { jsonWithoutCommands } from "./workflow.ts";

/** What some platforms need to know beside the report. */
export interface Surroundings {
  /** The environment, in which a platform's runner says whose work this is. */
  variables: Record<string, string | undefined>;
  now: Date;
  /** The way from the platform's workspace to the submission. */
  folder?: string;
  /** What a pass is worth on the platform. The default is the report's own 10. */
  points?: number;
}

export interface ReportFormat {
  render(report: Report, surroundings: Surroundings): string;
  /** It is made for GitHub's runner, which obeys commands in whatever else is printed beside it. */
  isForRunner?: true;
}

const TEXT: ReportFormat = { render: (report) => renderText(report) };

export const REPORT_FORMATS: Record<string, ReportFormat> = {
  text: TEXT,
  json: { render: (report) => jsonWithoutCommands(renderJson(report)) },
  junit: { render: renderJunit },
  github: { render: (report, { folder }) => renderGithub(report, folder), isForRunner: true },
  editor: { render: renderEditor },
  gradescope: { render: (report, { points }) => renderGradescope(report, points) },
  prairielearn: { render: (report, { points }) => renderPrairieLearn(report, points) },
  classroom50: {
    render: (report, { variables, now, points }) => renderClassroom50(report, variables, now, points),
    isForRunner: true,
  },
};

/** The formats for which `nimgrade package` makes a bundle. */
export const PLATFORM_NAMES = ["gradescope", "prairielearn", "classroom50"] as const;

export type PlatformName = (typeof PLATFORM_NAMES)[number];

/** A name that is not known gives text, so that the complaint about it can still be shown. */
export function formatNamed(name: string): ReportFormat {
  return (Object.hasOwn(REPORT_FORMATS, name) && REPORT_FORMATS[name]) || TEXT;
}
