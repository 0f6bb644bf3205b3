import { onTestFinished } from "vitest";
import type { Job } from "../../harness/model/session.ts";
import { openJavaScript } from "../../harness/runtimes/javascript/node/index.ts";
import { load, observe } from "./scenarios.ts";

/** The first file is the entry, and `f` and `G` are wanted. */
export function jobOf(files: string | Record<string, string>, changes: Partial<Job> = {}): Job {
  const texts = Object.entries(typeof files === "string" ? { "lab.ts": files } : files);
  const entry = texts[0]?.[0] ?? "";
  return {
    source: { kind: "memory", files: new Map(texts.map(([name, text]) => [name, Buffer.from(text)])) },
    entry,
    format: entry.endsWith("ts") ? "typescript" : "javascript",
    moduleName: "lab",
    wanted: { f: ["f"], G: ["G"] },
    seed: 0,
    memoryMiB: 32,
    outputKiB: 64,
    ...changes,
  };
}

/** An inspected session, closed after the test. */
export async function sessionOf(files: string | Record<string, string>, changes: Partial<Job> = {}) {
  const session = await openJavaScript(jobOf(files, changes));
  onTestFinished(() => session.close());
  await session.inspect();
  return session;
}

/** What came of loading the files, and then of calling `f`. */
export async function loadAndCall(files: string | Record<string, string>) {
  const session = await sessionOf(files);
  const loaded = await load(session, 1000);
  const [seen] = loaded.problem ? [] : await observe(session, [{ name: "f", args: [] }], 1000, 1000);
  return { ...loaded, ...seen };
}
