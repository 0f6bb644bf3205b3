import { BUILT_IN } from "../../../specs/index.ts";
import { builtIn } from "../../authoring/node/built-in.ts";
import { decodeText } from "../../grading/submission/decode.ts";
import { formatByName } from "../../grading/submission/language.ts";
import { type FileItem, type Item, readItem } from "../sources/item.ts";
import type { Platform, Submission } from "../submission.ts";

/** How a course site names the things in its download. */
export interface Layout {
  platform: Platform;
  /** Completes "Found ...". */
  description: string;
  /** Those of a folder's items that are named in this way. */
  claim(items: Item[]): Item[];
  read(claimed: Item[]): Submission[] | Promise<Submission[]>;
}

const ENTRY_STEMS = BUILT_IN.map(builtIn).flatMap(({ definition }) =>
  [definition.file, definition.notebook ?? []].flat(),
);

/** Whether a file is named as an assignment asks, and so not after a student. */
export function isEntryName(name: string): boolean {
  const stem = name.replace(/\.[^.]*$/, "").toLowerCase();
  return formatByName(name) !== undefined && ENTRY_STEMS.some((it) => it.toLowerCase() === stem);
}

export async function readText(file: FileItem): Promise<string> {
  return decodeText(await readItem(file)) ?? "";
}
