import { text } from "node:stream/consumers";
import { findFix, gradeCommit, type PushedCommit, pushedCommits } from "../../distribution/hook/push.ts";
import { STOP_THE_PUSH } from "../../distribution/hook/script.ts";
import { openGrader } from "../../grader.ts";
import { toGraderError } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import { resolveSettings } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { renderText } from "../../reporters/text.ts";
import { loadConfig } from "../config.ts";
import { wantsColour } from "../terminal.ts";

const FIXES = {
  uncommitted:
    "Your files score 10 as they are now, but the fix is only in uncommitted changes. Run git add and git commit, then push again.",
  head: "The commit that you have checked out scores 10, but it is not the one being pushed.",
};

function say(message: string): void {
  console.log(wrap(inert(message), "").join("\n"));
}

/** Grades what git is about to push. Only a score of 0 stops it. */
export async function beforePush({ folder }: { folder: string }): Promise<number> {
  let isStopped = false;
  try {
    for (const commit of await pushedCommits(await text(process.stdin))) {
      if (
        await scoresZero(
          commit,
          folder,
          await openGrader(resolveSettings(loadConfig({}, { path: folder, isOneStudents: true }, folder))),
        )
      )
        isStopped = true;
    }
  } catch (error) {
    say(`nimgrade could not check this push. ${toGraderError(error).message}`);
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
    say(`${subject} could not be checked, which is not a zero. ${report.error?.message}`);
    return false;
  }
  if (report.status === "failed") console.log(renderText(report, wantsColour()));
  say(`${subject} scores ${report.score}/${report.maxScore}.`);
  if (report.status === "passed") return false;
  const fix = await findFix(id, folder, grader);
  if (fix !== undefined) say(FIXES[fix]);
  return true;
}
