import { join } from "node:path";
import { openGrader } from "../../harness/grader.ts";
import { errorReport, gradeSource } from "../../harness/grading/grade.ts";
import { type Config, resolveSettings } from "../../harness/model/settings.ts";
import { folderWith } from "../support/cli.ts";

/** The path of a new assignment. `checks` is the text of its list, and `files` holds its solution first. */
export function assignmentWith(checks: string, files: Record<string, string>, more = "") {
  const module = `import { advise, calls, defineAssignment, documented, everyCall, float, graph, header, hint, inFile, program, restrict, snippet, story, tests, tuple, walks } from "nimgrade";
export default defineAssignment({ id: "own", title: "Own", file: "own", reference: "./${Object.keys(files)[0]}", ${more} checks: [${checks}] });`;
  return join(folderWith({ "assignment.ts": module, ...files }), "assignment.ts");
}

/** A function that grades one file. The Plan is made once for all of its calls. */
export function graderFor(config: Config) {
  const settings = resolveSettings(config);
  let opened: ReturnType<typeof openGrader> | undefined;
  return async (name: string, code: string) => {
    opened ??= openGrader(settings);
    const source = { kind: "memory" as const, files: new Map([[name, Buffer.from(code)]]) };
    return opened
      .then((grader) => gradeSource(grader, source))
      .catch((error) => errorReport(error, settings));
  };
}

const fileOf = (stem: string, code: string) => `${stem}.${code.includes("export ") ? "js" : "py"}`;

/** The score of each piece of work, or why it has none. Code that exports something is JavaScript. */
export async function scoresOf(checks: string, reference: string, works: string[], more = "") {
  const grade = graderFor({
    assignment: assignmentWith(checks, { [fileOf("solution", reference)]: reference }, more),
  });
  const scores = [];
  for (const code of works) {
    const { score, error } = await grade(fileOf("own", code), code);
    scores.push(score ?? error.message);
  }
  return scores;
}
