// The machine's own Python, in a child process.
import { basename } from "node:path";
import type { Job, Session } from "../../../model/session.ts";
import type { Settings } from "../../../model/settings.ts";
import { openFiles } from "../../node/disk.ts";
import { runInTurn } from "../../scenarios.ts";
import { nativeLack } from "../advice.ts";
import { driverSession } from "../session.ts";
import { launch } from "./launch.ts";

export async function openNative(job: Job, settings: Settings): Promise<Session> {
  const files = openFiles(job.source);
  const { link, isolation } = await launch(settings);
  const lack: Session["lack"] = (problem) =>
    nativeLack(problem, settings.python && basename(settings.python));
  const driver = driverSession(link, job, files);
  return {
    isolation,
    lack,
    get spentMs() {
      return driver.spentMs;
    },
    inspect: async () => driver.inspect(),
    run: (scenarios, budget) => runInTurn(driver, scenarios, budget),
    close: async () => driver.close(),
  };
}
