import type { Files, Source } from "../../model/source.ts";
import { memoryFiles, submissionFiles } from "../../source/files.ts";

export function browserFiles(source: Source): Files {
  if (source.kind !== "memory") throw new Error("a page has no disk");
  return submissionFiles(memoryFiles(source.files), source);
}
