// Short ways to ask a session for one scenario.
import { runOne } from "../../harness/execution/open.ts";

export async function load(session, limitMs = 1000) {
  return (await runOne(session, { do: "import" }, limitMs)).loaded;
}

export async function observe(session, calls, limitMs = 1000, totalMs = limitMs) {
  return (await runOne(session, { do: "call", calls }, limitMs, totalMs)).observations;
}

export async function record(session, action, watch?: string) {
  const { steps, isCut, observations } = await runOne(session, { ...action, record: { watch } }, 1000);
  return { steps, isCut, observation: observations.at(-1) };
}
