// The student's files as the page holds them. A Work is never changed, so an earlier one can be brought back.
import { strFromU8, strToU8 } from "fflate";
import { remembered } from "../../../model/remembered.ts";
import type { Source } from "../../../model/source.ts";
import { readData } from "../../../source/code.ts";
import { memoryFiles } from "../../../source/files.ts";
import { formatOf } from "../../../source/language.ts";
import { readNotebook } from "../../../source/notebook.ts";
import type { StoredWork } from "../data.ts";
import { cellsAsText, textAsNotebook } from "./cells.ts";
import { UNREAD } from "./read.ts";

export interface Work {
  /** As they were opened. A file that is not edited is graded and saved byte for byte. */
  files: Map<string, Uint8Array>;
  /** The editor's text for each file that was changed in the page. */
  edits: Map<string, string>;
  /** The file in the editor. */
  open: string;
  /** One file came without its folder. It is graded whatever its name, and may need files that the page has not seen. */
  isAlone?: boolean;
}

/** A file as the editor shows it. It has no text if it is binary or too large. */
export interface Sheet {
  text?: string;
  isNotebook: boolean;
}

export function workOf(files: Work["files"], open: string, isAlone = false): Work {
  return { files, edits: new Map(), open, isAlone };
}

const sheetsOf = remembered((_: Work["files"]) => new Map<string, Sheet>());

function readSheet(contents: Work["files"], path: string): Sheet {
  const files = memoryFiles(new Map([[path, contents.get(path) ?? UNREAD]]));
  if (formatOf(files, path) !== "notebook") return { text: readData(files, path), isNotebook: false };
  const notebook = readNotebook(files, path);
  return { text: "cells" in notebook ? cellsAsText(notebook) : undefined, isNotebook: true };
}

function asOpened({ files }: Work, path: string): Sheet {
  const sheet = sheetsOf(files).get(path) ?? readSheet(files, path);
  sheetsOf(files).set(path, sheet);
  return sheet;
}

export function sheetOf(work: Work, path = work.open): Sheet {
  const { text, isNotebook } = asOpened(work, path);
  return { text: work.edits.get(path) ?? text, isNotebook };
}

/** The work with this text in its open file. */
export function edited(work: Work, text: string): Work {
  const edits = new Map(work.edits).set(work.open, text);
  if (text === asOpened(work, work.open).text) edits.delete(work.open);
  return { ...work, edits };
}

/** Whether two hold the same, whichever file is open. */
export function isSameWork(one: Work, other: Work): boolean {
  const isSame = <T>(a: Map<string, T>, b: Map<string, T>, equal: (a: T, b?: T) => boolean): boolean =>
    a.size === b.size && [...a].every(([path, it]) => it === b.get(path) || equal(it, b.get(path)));
  return (
    !one.isAlone === !other.isAlone &&
    isSame(one.edits, other.edits, () => false) &&
    isSame(one.files, other.files, (a, b) => a.length === b?.length && a.every((byte, at) => byte === b[at]))
  );
}

/** Each file with its edits, as it is graded and downloaded. */
export function filesOf(work: Work): Work["files"] {
  const files = new Map(work.files);
  for (const [path, text] of work.edits)
    files.set(path, strToU8(asOpened(work, path).isNotebook ? textAsNotebook(text, files.get(path)) : text));
  return files;
}

export function sourceOf(work: Work): Source {
  return { kind: "memory", files: filesOf(work), ...(work.isAlone && { entry: work.open }) };
}

/** Without the large files that were never read. */
export function withoutUnread(files: Work["files"]): [string, Uint8Array][] {
  return [...files].filter(([, bytes]) => bytes !== UNREAD);
}

const storedFiles = remembered((files: Work["files"]): StoredWork["files"] =>
  withoutUnread(files).map(([path, bytes]) => [path, strFromU8(bytes, true)]),
);

export function toStored({ files, edits, ...rest }: Work): StoredWork {
  return { files: storedFiles(files), edits: [...edits], ...rest };
}

export function fromStored({ files, edits, open, isAlone }: StoredWork): Work {
  return {
    files: new Map(files.map(([path, it]) => [path, strToU8(it, true)])),
    edits: new Map(edits),
    open,
    isAlone,
  };
}
