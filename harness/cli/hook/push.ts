import { text } from "node:stream/consumers";
import { flagsOfHook } from "../../distribution/hook/install.ts";
import { findFix, gradeCommit, type PushedCommit, pushedCommits } from "../../distribution/hook/push.ts";
import { STOP_THE_PUSH } from "../../distribution/hook/script.ts";
import { openGrader } from "../../grader.ts";
import { toGraderError } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import { inert } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { renderText } from "../../reporters/text.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { COULD_NOT_GRADE, wantsColour } from "../terminal.ts";

const FIXES = {
  uncommitted:
    "Your files score 10 as they are now, but the fix is only in uncommitted changes. Run git add and git commit, then push again.",
  head: "The commit that you have checked out scores 10, but it is not the one being pushed.",
};

function say(message: string): void {
  console.log(wrap(inert(message), "").join("\n"));
}

/** git passes no flags on. */
function withFlagAdvice(message: string, folder: string): string {
  const flag = /--config \S+json|--no-sandbox/.exec(message)?.[0];
  return flag
    ? `${message}\nFor pushes, give the flag once: npx nimgrade hook install ${folder === "./" ? "" : `${folder} `}${flag}`
    : message;
}

/** Grades what git is about to push. Only a score of 0 stops it. */
export async function beforePush({ folder }: { folder: string }): Promise<number> {
  let isStopped = false;
  try {
    const commits = await pushedCommits(await text(process.stdin));
    if (commits.length === 0) return 0;
    const flags = await flagsOfHook(folder);
    const config = loadConfig({ config: flags.config }, { path: folder, isOneStudents: true }, folder);
    const grader = await openGrader(settingsOf(config, flags));
    for (const commit of commits) if (await scoresZero(commit, folder, grader)) isStopped = true;
  } catch (error) {
    say(`nimgrade could not check this push. ${withFlagAdvice(toGraderError(error).message, folder)}`);
    if (!isStopped) return COULD_NOT_GRADE;
  }
  if (!isStopped) return 0;
  say("The push was stopped. To push anyway, run it again as: git push --no-verify");
  return STOP_THE_PUSH;
}

async function scoresZero({ id, names }: PushedCommit, folder: string, grader: Grader): Promise<boolean> {
  const commit = `commit ${id.slice(0, 7)} (${names.join(", ")})`;
  const subject = `nimgrade: ${folder === "./" ? commit : `${folder} in ${commit}`}`;
  const report = await gradeCommit(id, folder, grader);
  if (report === undefined) {
    say(`nimgrade: ${commit} does not hold ${folder}, so it was not checked.`);
    return false;
  }
  if (report.status === "error") {
    say(
      `${subject} could not be checked, which is not a zero. ${withFlagAdvice(report.error?.message ?? "", folder)}`,
    );
    return false;
  }
  if (report.status === "failed") console.log(renderText(report, wantsColour()));
  say(`${subject} scores ${report.score}/${report.maxScore}.`);
  if (report.status === "passed") return false;
  const fix = await findFix(id, folder, grader);
  if (fix !== undefined) say(FIXES[fix]);
  return true;
}
