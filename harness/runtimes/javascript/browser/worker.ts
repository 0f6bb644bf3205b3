// The program of a Web Worker.

import { browserFiles } from "../../browser/files.ts";
import { serveSessions } from "../../thread/serve.ts";
import { webPort } from "../../thread/web.ts";
import { ENGINE_FILE } from "../platform.ts";
import { quickJSSessions } from "../serve.ts";

/** The files of `dist`, by name. */
export type WorkerSetup = Map<string, Uint8Array<ArrayBuffer>>;

serveSessions(webPort(), (files: WorkerSetup, progress) => {
  const wasm = WebAssembly.compile(files.get(ENGINE_FILE) ?? new Uint8Array());
  const read = (name: string): string => new TextDecoder().decode(files.get(name));
  return quickJSSessions({ wasm, read, openFiles: browserFiles, hasSmallStack: true }, progress);
});
