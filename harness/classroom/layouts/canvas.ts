import { formatByName } from "../../submission/language.ts";
import { type Group, groupBy, highest } from "../collections.ts";
import { type Item, peek } from "../sources/item.ts";
import type { Submission } from "../submission.ts";
import { isEntryName, type Layout } from "./layout.ts";

export interface Upload {
  name: string;
  id: string;
  isLate: boolean;
  /** Grows with time. */
  attachment: number;
  filename: string;
}

const ANONYMOUS =
  /^(?<late>LATE_)?anon_(?<id>[a-z0-9]+)_(?:(?<attachment>\d+)_|(?=(?:text|link)\.html$))(?<filename>.+)$/is;
const TEXT_OR_LINK = /^(?<name>.*?)(?<late>_LATE)?_(?<id>\d+)_(?<filename>(?:text|link)\.html)$/is;
const AFTER_NAME = /_(?=(?<late>LATE_)?(?<id>\d+)_(?<attachment>\d+)_(?<filename>.+)$)/gis;
/** What Canvas, or a browser, adds before the first dot when a name comes again. */
const RESUBMISSION = /^([^.]+?)(?:-\d+| ?\(\d+\))+(?=\.|$)/;

/** `<name>[_LATE]_<user id>_<attachment id>_<file name>` */
export const canvas: Layout = {
  platform: "canvas",
  description: "a Canvas download",
  claim: (items) => items.filter((item) => !isPlainFolder(item) && parseCanvasName(item.name) !== undefined),
  read(claimed) {
    const uploads = claimed.flatMap((item) => {
      const upload = parseCanvasName(item.name);
      return upload === undefined ? [] : [{ ...upload, item }];
    });
    return [...groupBy(uploads, ({ id, name }) => `${id}/${name}`).values()].map(submissionOf);
  },
};

/** The download is flat, so a folder in it is someone's addition, unless it comes of an unsafe path. */
function isPlainFolder(item: Item): boolean {
  return item.kind === "folder" && !peek(item).some(({ kind }) => kind === "unsafe");
}

export function parseCanvasName(text: string): Upload | undefined {
  const readings = [...text.matchAll(AFTER_NAME)].map((it) =>
    uploadOf({ ...it.groups, name: text.slice(0, it.index) }),
  );
  const special = ANONYMOUS.exec(text) ?? (readings.length === 0 ? TEXT_OR_LINK.exec(text) : null);
  if (special !== null) return uploadOf(special.groups);
  const [first, ...others] = readings;
  if (first === undefined) return undefined;
  // A name may end in a number, and a file's name may start with one. Canvas's own are the long ones.
  const likelihood = ({ isLate, id, attachment }: Upload): number =>
    isLate ? Infinity : Math.min(id.length, String(attachment).length);
  return highest([first, ...others], likelihood);
}

function uploadOf({
  name = "",
  id = "",
  late,
  attachment,
  filename = "",
}: Partial<Record<string, string>> = {}): Upload {
  return { name, id, isLate: late !== undefined, attachment: Number(attachment ?? 0), filename };
}

function submissionOf(uploads: Group<Upload & { item: Item }>): Submission {
  const restored = ({ filename }: Upload): string => filename.replace(RESUBMISSION, "$1");
  const latest = (group: typeof uploads): (typeof uploads)[0] => highest(group, (it) => it.attachment);
  const versions = groupBy(uploads, (upload) => restored(upload).toLowerCase());
  // Imports use the names that the files had at home.
  const items = [...versions.values()].map(latest).map((it) => ({ ...it.item, name: restored(it) }));
  // But `part-1.ts` may have been a helper's real name.
  const helpers = uploads.filter((it) => it.filename !== restored(it) && isHelper(restored(it)));
  const asNamed = [...groupBy(helpers, (it) => it.filename).values()].map(latest);
  const { id, name, isLate } = latest(uploads);
  return {
    student: { id, name },
    work: { kind: "files", items: [...items, ...asNamed.map((it) => ({ ...it.item, name: it.filename }))] },
    markedLate: isLate,
  };
}

function isHelper(name: string): boolean {
  const format = formatByName(name);
  return format !== undefined && format !== "notebook" && !isEntryName(name);
}
