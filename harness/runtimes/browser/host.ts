import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { GraderFault } from "../../model/fault.ts";
import type { Language } from "../../model/report.ts";
import type { Host } from "../../model/session.ts";
import { languageOf } from "../../source/language.ts";
import { browserFiles } from "./files.ts";
import { describeLack, unseenFile } from "./lacks.ts";
import type { BrowserRuntime } from "./runtime.ts";

const NAMES: Record<Language, string> = {
  typescript: "TypeScript",
  javascript: "JavaScript",
  python: "Python",
};

/** Grading in a page, which carries one runtime for these languages. */
export function browserHost(runtime: BrowserRuntime, languages: Language[]): Host {
  return {
    openFiles: browserFiles,
    async openSession(job, settings) {
      const language = languageOf(job.format);
      if (!languages.includes(language)) {
        const own = languages.map((it) => NAMES[it]).join(" and ");
        const message = `${job.entry} is ${NAMES[language]}, and this page checks only ${own}. Ask your instructor for the ${NAMES[language]} page.`;
        throw new GraderFault("environment", message);
      }
      if (job.lacked !== undefined) throw new GraderFault("environment", describeLack(job, job.lacked));
      const session = await runtime.openSession(job, settings);
      const ownLack = session.lack;
      session.lack = (problem) => ownLack(problem) ?? unseenFile(job, problem);
      return session;
    },
    // The browser's own digest is asynchronous, and absent from a page that is served over plain HTTP.
    sha256: (bytes) => bytesToHex(sha256(bytes)),
  };
}
