// The self-check page: an editor for the student's work, which it grades as `check` does.
import type { StarterLanguage } from "../../../model/language.ts";
import "../../../reporters/html/base.css";
import "../../../reporters/html/report.css";
import "./check.css";
import "./panels.css";
import { graderFromSealed } from "../../../authoring/sealed.ts";
import { messageOf } from "../../../model/fault.ts";
import { dialectOf } from "../../../model/language.ts";
import { unpackJson } from "../../../reporters/html/dom.ts";
import { browserHost } from "../../../runtimes/browser/host.ts";
import type { Assets, BrowserRuntime } from "../../../runtimes/browser/runtime.ts";
import { DATA_ID, type PageData } from "../data.ts";
import { startActivity } from "./activity.ts";
import { arrived, embeddedAssets } from "./assets.ts";
import { type Page, startChecking } from "./checking.ts";
import type { Syntax } from "./editor.ts";
import { listenForFiles, listenForKeys, listenForText } from "./inputs.ts";
import { connectTabs, part } from "./parts.ts";
import { storeFor } from "./store.ts";
import { connectTerminal } from "./terminal.ts";
import { fromStored } from "./work.ts";

const TRY_ANOTHER = "It needs a current version of Chrome, Edge or Firefox.";

export function startPage(
  language: StarterLanguage,
  runtimeFor: (assets: Assets) => BrowserRuntime,
  syntax: Syntax,
): void {
  part("stuck").remove();
  connectTabs();
  const dialect = dialectOf(language);
  const runtime = runtimeFor(embeddedAssets(JSON.parse(document.body.dataset.assets ?? "[]")));
  const activity = startActivity(runtime);

  const opening = unpackJson<PageData>(DATA_ID).then(({ sealed, settings, starter: stored }) => {
    const grader = graderFromSealed(sealed, browserHost(runtime, dialect), settings);
    const [assignment] = grader.assignments;
    const starter = fromStored(stored);
    const page: Page = {
      assignment,
      dialect,
      starter,
      syntax,
      activity,
      store: storeFor(assignment.id, language, starter),
      graderUntil: (signal) => ({ ...grader, host: browserHost(runtime, dialect, signal) }),
    };
    const checker = startChecking(page);
    connectTerminal(page, checker.editor);
    listenForText(checker.paste);
    part("check").onclick = checker.check;
    // The habit of saving would otherwise save this page, which does not hold the work.
    listenForKeys({ Enter: checker.check, s: checker.check, z: checker.editor.undo });
    return checker;
  });
  listenForFiles(async (choice) => (await opening).open(choice));

  const started = arrived.then(() => {
    activity.sayUntilUsed(language === "python" ? "Starting Python…" : "Starting the checker…", true);
    return runtime.warmUp();
  });
  Promise.all([opening, started]).then(
    () => activity.sayUntilUsed("Ready."),
    (error) => activity.sayUntilUsed(`The checker could not start (${messageOf(error)}). ${TRY_ANOTHER}`),
  );
}
