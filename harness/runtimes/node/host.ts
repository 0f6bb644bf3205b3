import { createHash } from "node:crypto";
import type { Host } from "../../model/session.ts";
import { languageOf } from "../../source/language.ts";
import { openJavaScript } from "../javascript/node/index.ts";
import { openFiles } from "./disk.ts";
import { requireIntact } from "./manifest.ts";

/** Grading under Node. */
export const nodeHost: Host = {
  openFiles,
  async openSession(job, settings) {
    if (languageOf(job.format) !== "python") return openJavaScript(job);
    requireIntact("python");
    return (await import("../python/node/index.ts")).openPython(job, settings);
  },
  sha256: (bytes) => createHash("sha256").update(bytes).digest("hex"),
};
