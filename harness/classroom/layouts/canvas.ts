import { formatByName } from "../../grading/submission/language.ts";
import { type Group, groupBy, highest } from "../collections.ts";
import { ZIP } from "../sources/collect.ts";
import { type Item, peek } from "../sources/item.ts";
import type { Submission, Work } from "../submission.ts";
import { isEntryName, type Layout } from "./layout.ts";

interface Upload {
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
/** What Canvas, a browser or a file manager adds before the first dot when a name comes again. */
const RESUBMISSION = /^([^.]+?)(?:-\d+| ?\(\d+\)|(?:[ _]?-[ _]?|[ _])copy\d*)+(?=\.|$)/i;

/** `<name>[_LATE]_<user id>_<attachment id>_<file name>` */
export const canvas: Layout = {
  platform: "canvas",
  description: "a Canvas download",
  claim: (items) => items.filter((item) => !isPlainFolder(item) && readingsOf(item.name).length > 0),
  read(claimed) {
    const all = claimed.map((item) => ({ item, readings: readingsOf(item.name) }));
    const usual = all.find(({ readings }) => readings.length === 1 && readings[0]?.attachment)?.readings[0]
      ?.attachment;
    const uploads = all.flatMap(({ item, readings: [first, ...others] }) =>
      first === undefined ? [] : [{ ...likeliest([first, ...others], usual), item }],
    );
    return [...groupBy(uploads, ({ id, name }) => `${id}/${name}`).values()].map(submissionOf);
  },
};

/** The download is flat, so a folder in it is someone's addition, unless it comes of an unsafe path. */
function isPlainFolder(item: Item): boolean {
  return item.kind === "folder" && !peek(item).some(({ kind }) => kind === "unsafe");
}

/** Every way to read a name. A group's name may end in a number, and a file's name may start with one. */
function readingsOf(text: string): Upload[] {
  const readings = [...text.matchAll(AFTER_NAME)].map((it) =>
    uploadOf({ ...it.groups, name: text.slice(0, it.index) }),
  );
  const special = ANONYMOUS.exec(text) ?? (readings.length === 0 ? TEXT_OR_LINK.exec(text) : null);
  return special === null ? readings : [uploadOf(special.groups)];
}

/** One assignment's attachment ids lie close together. `usual` is one that is beyond doubt, if any is. */
function likeliest(readings: Group<Upload>, usual: number | undefined): Upload {
  return highest(readings, ({ isLate, id, attachment }) => {
    if (isLate) return Infinity;
    if (usual !== undefined) return -Math.abs(Math.log((attachment + 1) / usual));
    // Of equals the first is taken, so this only passes over the 1 of `team_1`.
    return Math.min(id.length, 3);
  });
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
  const versions = groupBy(uploads, (upload) => restored(upload).toLowerCase().replace(/[_+]/g, " "));
  // Imports use the names that the files had at home.
  const items = [...versions.values()].map(latest).map((it) => ({ ...it.item, name: restored(it) }));
  // But `part-1.ts` may have been a helper's real name.
  const helpers = uploads.filter((it) => it.filename !== restored(it) && isHelper(restored(it)));
  const asNamed = [...groupBy(helpers, (it) => it.filename).values()].map(latest);
  const { id, name, isLate } = latest(uploads);
  const everything = [...items, ...asNamed.map((it) => ({ ...it.item, name: it.filename }))];
  const [first, ...others] = uploads.filter((it) => ZIP.test(it.filename) || isEntryName(restored(it)));
  const newest = first && others.length > 0 ? latest([first, ...others]) : undefined;
  // A zip file is a whole attempt by itself, unless it turns out to hold something else.
  const work: Work =
    newest && ZIP.test(newest.filename)
      ? { kind: "files", items: [{ ...newest.item, name: newest.filename }], otherwise: everything }
      : { kind: "files", items: everything };
  return {
    student: { id, name },
    work,
    markedLate: isLate,
  };
}

function isHelper(name: string): boolean {
  const format = formatByName(name);
  return format !== undefined && format !== "notebook" && !isEntryName(name);
}
