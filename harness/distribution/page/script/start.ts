// The self-check page: takes the student's work, grades it as `check` does, and shows the report.
import "../../../reporters/html/base.css";
import "./check.css";
import { graderFromSealed } from "../../../authoring/sealed.ts";
import { errorReport, gradeSource, headingOf } from "../../../grading/grade.ts";
import { GraderFault, messageOf } from "../../../model/fault.ts";
import type { Grader } from "../../../model/grader.ts";
import type { Language, Report } from "../../../model/report.ts";
import { inertLine } from "../../../model/text.ts";
import { unpackJson } from "../../../reporters/html/dom.ts";
import { browserHost } from "../../../runtimes/browser/host.ts";
import type { Assets, BrowserRuntime } from "../../../runtimes/browser/runtime.ts";
import { codeOf, excerptsOf } from "../../../source/excerpts.ts";
import { DATA_ID, EXTENSIONS, type PageData, type PageLanguage } from "../data.ts";
import { arrived, embeddedAssets } from "./assets.ts";
import type { Choice } from "./choice.ts";
import { follower } from "./follow.ts";
import { listenForWork } from "./inputs.ts";
import { part, say } from "./parts.ts";
import { readSource } from "./read.ts";
import { type ShownReport, showResult } from "./result.ts";

const GRADED: Record<PageLanguage, Language[]> = {
  typescript: ["typescript", "javascript"],
  python: ["python"],
};

/** After this long the last result is taken down, and the student is told why there may be a wait. */
const LONG_WAIT_MS = 3000;

export function startPage(language: PageLanguage, runtimeFor: (assets: Assets) => BrowserRuntime): void {
  part("stuck").remove();
  const runtime = runtimeFor(embeddedAssets(JSON.parse(document.body.dataset.assets ?? "[]")));
  const opening = openGrader(runtime, language);
  let isIdle = true;
  const sayWhileIdle = (status: string, isBusy = false): void => void (isIdle && say(status, isBusy));

  const check = follower(async (choice, files, isStale) => {
    const grader = await opening;
    const name = inertLine(choice.name);
    isIdle = false;
    say(`Checking ${name}…`, true);
    const reassurance = setTimeout(() => {
      part("result").replaceChildren();
      say(
        `Still checking ${name}. If a loop in it never ends, that will be stopped within about a minute.`,
        true,
      );
    }, LONG_WAIT_MS);
    const result = await resultOf(grader, choice, files);
    clearTimeout(reassurance);
    if (isStale()) return;
    showResult(result);
    say(afterword(result.report, choice));
    // An endless loop may have cost the runtime its worker. If this fails, so will the next check, and say why.
    runtime.warmUp().catch(() => {});
  });
  listenForWork(async (code) => nameFor(await opening, language, code), check);

  const started = arrived.then(() => {
    sayWhileIdle(language === "python" ? "Starting Python…" : "Starting the checker…", true);
    return runtime.warmUp();
  });
  Promise.all([opening, started]).then(
    () => sayWhileIdle("Ready."),
    (error) => sayWhileIdle(`The checker could not start (${messageOf(error)}). ${TRY_ANOTHER}`),
  );
}

const TRY_ANOTHER = "It needs a current version of Chrome, Edge or Firefox.";

async function openGrader(runtime: BrowserRuntime, language: PageLanguage): Promise<Grader> {
  const { sealed, settings } = await unpackJson<PageData>(DATA_ID);
  return graderFromSealed(sealed, browserHost(runtime, GRADED[language]), settings);
}

function nameFor(
  { assignments: [{ stems, notebook }] }: Grader,
  language: PageLanguage,
  code: string,
): string {
  const isNotebook = /^\s*\{[\s\S]*"cells"\s*:/.test(code);
  return isNotebook ? `${notebook ?? stems[0]}.ipynb` : stems[0] + EXTENSIONS[language];
}

async function resultOf(
  grader: Grader,
  choice: Choice,
  files: Promise<Map<string, File>>,
): Promise<ShownReport> {
  try {
    const source = await readSource(await files, choice.isOneFile);
    const report = await gradeSource(grader, source);
    const excerpts = excerptsOf(codeOf(grader.host.openFiles(source), report), report);
    return { report, excerpts };
  } catch (error) {
    const unread = `${choice.name} could not be read. It may have been moved or changed, so choose it again.`;
    const fault = error instanceof DOMException ? new GraderFault("environment", unread) : error;
    return { report: errorReport(fault, headingOf(grader)), excerpts: [] };
  }
}

function afterword({ score, maxScore }: Report, { name, isHeld }: Choice): string {
  const outcome = score === null ? "no grade" : `${score} out of ${maxScore}`;
  const checked = `Checked ${inertLine(name)} at ${new Date().toLocaleTimeString()}: ${outcome}.`;
  return `${checked} ${isHeld ? "It is checked again each time that you save." : "After a change, drop, choose or paste it again."}`;
}
