// What the page is given. Both the command and the page's script import this.

import type { Sealed } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import type { Settings } from "../../model/settings.ts";

/** Marks a file as a self-check page, and gives the version of its format. */
export const GENERATOR = '<meta name="generator" content="nimgrade/page/1">';

export interface PageData {
  sealed: Sealed;
  settings: Settings;
  starter: StoredWork;
}

/** A student's work as JSON. Browsers keep it, so a change to it needs a new `DRAFT_FORMAT`. */
export interface StoredWork {
  /** Each path with its bytes, one character for a byte. */
  files: [string, string][];
  /** Each path that was changed in the page, with the text that the editor shows for it. */
  edits: [string, string][];
  /** The file in the editor. */
  open: string;
  isAlone?: boolean;
}

export const DRAFT_FORMAT = "nimgrade/draft/1";

/** The id of the element that holds the `PageData`, packed as an asset is. */
export const DATA_ID = "data";
export const SCRIPT_ID = "script";

export function assetId(name: string): string {
  return `asset:${name}`;
}

export const TITLES: Record<StarterLanguage, string> = {
  typescript: "TypeScript or JavaScript",
  python: "Python",
};
