import { isDeepStrictEqual } from "node:util";
import { toGraderError } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import { CONFIG_FILE } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { warmUpJavaScript } from "../../runtimes/javascript/node/index.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { type Checked, deliver } from "./deliver.ts";
import { type CheckFlags, gradeAsAsked } from "./run.ts";
import { watchSaves } from "./saves.ts";

/** A save need not wait for the endless loop that it has just mended. */
const MOST_AT_ONCE = 2;
const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

/** Grades now and after every save. The watcher keeps the process alive. */
export async function watch(flags: CheckFlags): Promise<void> {
  let shown: Report | undefined;
  let codeWasSaved = true;
  const regrade = newestOnly(
    () => gradeAsAsked(flags),
    async (checked) => {
      // The data file that changed may be this very report, and showing it again would never end.
      if (!codeWasSaved && isDeepStrictEqual(checked.report, shown)) return;
      [shown, codeWasSaved] = [checked.report, false];
      await show(checked, flags.out);
    },
  );
  await watchSaves(sourceAt(flags.path), flags.config ?? CONFIG_FILE, (kind) => {
    codeWasSaved ||= kind === "code";
    regrade();
  });
  regrade();
}

async function show(checked: Checked, out: string | undefined): Promise<void> {
  if (process.stdout.isTTY && process.env.TERM !== "dumb") process.stdout.write(CLEAR_SCREEN);
  await deliver(checked, out).catch((error) => console.error(inert(toGraderError(error).message)));
  console.error(
    `\nChecked at ${new Date().toTimeString().slice(0, 8)}. Watching for changes; Ctrl-C stops.\n`,
  );
  // An endless loop may have cost the sandbox its thread.
  if (checked.report.submission.language !== "python") warmUpJavaScript();
}

/** Each call asks for `work` to be done anew. A result is used only if no later call has come. */
export function newestOnly<T>(work: () => Promise<T>, use: (result: T) => Promise<void>): () => void {
  let [asked, begun, running] = [0, 0, 0];
  const begin = async (): Promise<void> => {
    if (begun === asked || running === MOST_AT_ONCE) return;
    const turn = asked;
    [begun, running] = [turn, running + 1];
    const result = await work();
    if (turn === asked) await use(result);
    running--;
    void begin();
  };
  return () => {
    asked++;
    void begin();
  };
}
