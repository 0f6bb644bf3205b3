import { lab02 } from "../../../specs/lab02/assignment.ts";
import { FUNCTIONS } from "../../../specs/lab02/names.ts";
import { type GameOptions, playOn } from "../../../specs/lab02/play.ts";
import { openGrader } from "../../grader.ts";
import { withWorkbench } from "../../grading/workbench/workbench.ts";
import { resolveSettings } from "../../model/settings.ts";
import { loadConfig } from "../config.ts";
import { explainMistakes, modelSolution, subjectAt } from "../workbench.ts";
import { openKeyboard } from "./keyboard.ts";

export interface PlayFlags extends Partial<GameOptions> {
  path?: string;
  python?: string;
  config?: string;
}

export async function play(flags: PlayFlags): Promise<number> {
  const { path, rows = 4, maxTokens = 3, computer = false, python, config } = flags;
  const grader = await openGrader(resolveSettings(loadConfig({ assignment: lab02.id, python, config })));
  const subject = subjectAt(grader, path ?? modelSolution(lab02) ?? ".");
  const keyboard = openKeyboard();
  try {
    await withWorkbench(grader, subject, FUNCTIONS, (workbench) =>
      playOn(workbench, { rows, maxTokens, computer }, keyboard),
    );
    return keyboard.exitCode();
  } catch (error) {
    return explainMistakes(error, "The game cannot go on.");
  } finally {
    keyboard.close();
  }
}
