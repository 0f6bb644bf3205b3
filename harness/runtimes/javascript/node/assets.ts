import { readFileSync } from "node:fs";
import { packagePath } from "../../node/installation.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE, TEXT_FILES } from "../platform.ts";

/** The files that a page must carry to grade TypeScript and JavaScript. */
export function javaScriptAssets(): Map<string, Uint8Array> {
  const names = [BROWSER_WORKER_FILE, ENGINE_FILE, ...TEXT_FILES];
  return new Map(names.map((name) => [name, readFileSync(packagePath("dist", name))]));
}
