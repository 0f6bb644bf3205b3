import type { Assignment } from "../../model/assignment.ts";
import { decodeText } from "../../source/decode.ts";
import { formatByName } from "../../source/language.ts";
import { type FileItem, type Item, readItem } from "../sources/item.ts";
import type { Site, Submission } from "../submission.ts";

/** How a course site names the things in its download. */
export interface Layout {
  site: Site;
  /** Completes "Found ...". */
  description: string;
  /** Those of a folder's items that are named in this way. */
  claim(items: Item[]): Item[];
  read(claimed: Item[], isUsualName: NameTest): Unsited[] | Promise<Unsited[]>;
}

export type Unsited = Omit<Submission, "site">;

export type NameTest = (name: string) => boolean;

/** Tells whether a file is named as the assignment asks, and so not after a student. */
export function usualNames({ stems, notebook }: Pick<Assignment, "stems" | "notebook">): NameTest {
  const usual = [...stems, notebook ?? []].flat().map((stem) => stem.toLowerCase());
  return (name) => formatByName(name) !== undefined && usual.includes(stemOf(name).toLowerCase());
}

export function stemOf(name: string): string {
  return name.replace(/(\.ipynb)?\.[^.]*$/i, "");
}

export async function readText(file: FileItem): Promise<string> {
  return decodeText(await readItem(file)) ?? "";
}
