import { playOn } from "../../../specs/lab02/play.ts";
import { FUNCTIONS } from "../../../specs/lab02/variant.ts";
import { openGrader } from "../../grader.ts";
import { workbenchOf } from "../../grading/workbench/calls.ts";
import { whileRunning } from "../../grading/workbench/workbench.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { explainMistakes, modelSolution, subjectAt } from "../workbench.ts";
import { openKeyboard } from "./keyboard.ts";

export interface PlayFlags {
  rows?: number;
  maxTokens?: number;
  computer?: boolean;
  path?: string;
  python?: string;
  config?: string;
  sandbox?: boolean;
}

export async function play(flags: PlayFlags): Promise<number> {
  const { path, rows = 4, maxTokens = 3, computer = false, python, config } = flags;
  const asked = loadConfig(
    { assignment: "lab02", python, config },
    { path: path ?? ".", isOneStudents: true },
  );
  const grader = await openGrader(settingsOf(asked, flags));
  const subject = (path === undefined && (await modelSolution(grader))) || subjectAt(grader, path ?? ".");
  const maxTake = Number(subject.assignment.options.maxTake);
  const keyboard = openKeyboard();
  try {
    await whileRunning(grader, subject, FUNCTIONS, (running) =>
      playOn(workbenchOf(running), { rows, tokenMax: maxTokens, maxTake, computer }, keyboard),
    );
    return keyboard.exitCode();
  } catch (error) {
    return explainMistakes(error, "The game cannot go on.");
  } finally {
    keyboard.close();
  }
}
