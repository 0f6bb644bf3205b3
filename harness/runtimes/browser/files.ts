import { memoryFiles, submissionFiles } from "../../grading/submission/files.ts";
import type { Files, Source } from "../../model/source.ts";

export function browserFiles(source: Source): Files {
  if (source.kind !== "memory") throw new Error("a page has no disk");
  return submissionFiles(memoryFiles(source.files), source.entry);
}
