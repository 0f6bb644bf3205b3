import { basename, isAbsolute, join, resolve } from "node:path";
import { filesFromTests, type Origins } from "../../authoring/node/from-tests.ts";
import { templateFiles } from "../../authoring/node/template.ts";
import { skippedIn } from "../../checks/tests/judge.ts";
import { openAuthored } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { resolveSettings } from "../../model/settings.ts";
import { inert, plural } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { requireEmpty } from "../outputs.ts";

interface NewFlags extends Partial<Origins> {
  folder: string;
  kind?: string;
  language?: StarterLanguage;
}

export async function makeNew({ folder, kind, language, from, reference, file }: NewFlags): Promise<void> {
  if ((from ?? reference ?? file) !== undefined && (from === undefined || reference === undefined))
    throw new GraderFault(
      "usage",
      "To make an assignment from tests, give both the test file and a solution: --from test_lab.py --reference solution.py",
    );
  requireEmpty(folder, "assignment");
  const name = basename(resolve(folder));
  const files =
    from === undefined || reference === undefined
      ? templateFiles(name, kind ?? "functions", language ?? "python")
      : filesFromTests(name, { from, reference, file });
  for (const [path, content] of files) await writeWhole(join(folder, path), content);
  const module = `${isAbsolute(folder) || folder.startsWith("..") ? "" : "./"}${join(folder, "assignment.ts")}`;
  const proof = `nimgrade verify -a ${/\s/.test(module) ? `"${module}"` : module}`;
  const say = (...lines: string[]): void => console.log(inert(lines.join("\n")));
  if (from === undefined) {
    say(
      `Made a small assignment in ${folder}. Its checks are in ${module}.`,
      `Change it into yours, and prove it with: ${proof}`,
    );
    return;
  }
  say(`Made an assignment in ${folder}, of ${[...files.keys()].join(", ")}.`);
  const [authored] = await openAuthored(resolveSettings({ assignment: resolve(folder) }));
  const { checks } = await authored.plan();
  const { stems, provided = {} } = authored.assignment;
  say(
    `The reference passes its ${plural(checks.length, "test")}.`,
    ...skippedIn(checks).map(({ message }) => message),
    `Students write the file ${stems[0]}, and can read ${Object.keys(provided).join(", ")}.`,
    `Put any starter in ${join(folder, "starter")}, and prove it with: ${proof}`,
  );
}
