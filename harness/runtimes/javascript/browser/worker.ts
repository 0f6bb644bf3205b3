// The program of a Web Worker.

import type { Files, Source } from "../../../model/source.ts";
import { memoryFiles, submissionFiles } from "../../../source/files.ts";
import { serveSessions } from "../../thread/serve.ts";
import { webPort } from "../../thread/web.ts";
import { ENGINE_FILE } from "../platform.ts";
import { quickJSSessions } from "../serve.ts";

/** The files of `dist`, by name. */
export type WorkerSetup = Map<string, Uint8Array<ArrayBuffer>>;

function openFiles(source: Source): Files {
  if (source.kind !== "memory") throw new Error("a page cannot read a folder");
  return submissionFiles(memoryFiles(source.files), source);
}

serveSessions(webPort(), (files: WorkerSetup, progress) => {
  const wasm = WebAssembly.compile(files.get(ENGINE_FILE) ?? new Uint8Array());
  const read = (name: string): string => new TextDecoder().decode(files.get(name));
  return quickJSSessions({ wasm, read, openFiles, hasSmallStack: true }, progress);
});
