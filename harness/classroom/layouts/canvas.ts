import { type Group, groupBy, highest, lastOf, ranked } from "../collections.ts";
import { ZIP } from "../sources/collect.ts";
import { type Item, peek } from "../sources/item.ts";
import type { Attachment, Attempt, FileWork } from "../submission.ts";
import type { Layout, NameTest, Unsited } from "./layout.ts";

interface Upload {
  name: string;
  id: string;
  isLate: boolean;
  /** Grows with time. */
  attachment: number;
  filename: string;
}

type Found = Upload & { item: Item };

const ANONYMOUS =
  /^(?<late>LATE_)?anon_(?<id>[a-z0-9]+)_(?:(?<attachment>\d+)_|(?=(?:text|link)\.html$))(?<filename>.+)$/is;
const TEXT_OR_LINK = /^(?<name>.*?)(?<late>_LATE)?_(?<id>\d+)_(?<filename>(?:text|link)\.html)$/is;
const AFTER_NAME = /_(?=(?<late>LATE_)?(?<id>\d+)_(?<attachment>\d+)_(?<filename>.+)$)/gis;
/** What Canvas, a browser or a file manager adds before the first dot when a name comes again. */
const RESUBMISSION =
  /^([^.]+?)(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\)|(?:[ _]?-[ _]?|[ _])copy\d*)+(?=\.|$)/i;
const RENAMED_BY_CANVAS = /^[^.]+-(\d|[0-9a-f]{12})(\.|$)/;

/** `<name>[_LATE]_<user id>_<attachment id>_<file name>` */
export const canvas: Layout = {
  site: "canvas",
  description: "a Canvas download",
  claim: (items) => items.filter((item) => !isPlainFolder(item) && readingsOf(item.name).length > 0),
  read(claimed, isUsualName) {
    const all = claimed.map((item) => ({ item, readings: readingsOf(item.name) }));
    const usual = all.find(({ readings }) => readings.length === 1 && readings[0]?.attachment)?.readings[0]
      ?.attachment;
    const uploads = all.flatMap(({ item, readings: [first, ...others] }) =>
      first === undefined ? [] : [{ ...likeliest([first, ...others], usual), item }],
    );
    return [...groupBy(uploads, ({ id, name }) => `${id}/${name}`).values()].map((own) =>
      submissionOf(own, isUsualName),
    );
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

function submissionOf(found: Group<Found>, isUsualName: NameTest): Unsited {
  // Pasted text and links have no attachment id, and are in the download only if they are the latest.
  const uploads = ranked(found, ({ attachment }) => attachment || Number.MAX_SAFE_INTEGER);
  const attemptOf = (own: Group<Found>): Attempt => ({
    work: workOf(own, isUsualName),
    markedLate: lastOf(own).isLate,
  });
  const { id, name, isLate, item } = lastOf(uploads);
  const [first, ...others] = uploads.filter((it) => !it.isLate);
  return {
    submitter: { id, name, ...(ANONYMOUS.test(item.name) && { isAnonymous: true }) },
    attempts: isLate && first ? [attemptOf([first, ...others]), attemptOf(uploads)] : [attemptOf(uploads)],
    // Canvas gives only the latest attempt, and numbers a file whose name an earlier one had.
    lacking:
      isLate && !first && uploads.some((it) => RENAMED_BY_CANVAS.test(it.filename))
        ? [{ markedLate: false }]
        : [],
    feedbackTo: { attachments: uploads.toReversed().flatMap(attachmentOf) },
  };
}

function nameAtHome({ filename }: Upload): string {
  return filename.replace(RESUBMISSION, "$1");
}

/** The uploads come with the oldest first. */
function workOf(uploads: Found[], isUsualName: NameTest): FileWork {
  const latestBy = (nameOf: (upload: Upload) => string): Item[] =>
    [...groupBy(uploads, (it) => nameOf(it).toLowerCase().replace(/[_+]/g, " ")).values()]
      .map(lastOf)
      .map((it) => ({ ...it.item, name: nameOf(it) }));
  // Imports use the names that the files had at home, but `part-1.ts` may have been a real name.
  const asNamed = latestBy((it) => it.filename);
  const everything: FileWork = {
    kind: "files",
    items: latestBy(nameAtHome),
    spares: asNamed,
    ...(uploads.some((it) => it.filename !== nameAtHome(it)) && {
      otherwise: { kind: "files", items: asNamed },
    }),
  };
  const rivals = uploads.filter((it) => ZIP.test(it.filename) || isUsualName(nameAtHome(it)));
  const newest = rivals.at(-1);
  if (newest === undefined || rivals.length === 1 || !ZIP.test(newest.filename)) return everything;
  // A zip file is a whole attempt by itself, unless it turns out to hold something else.
  return { kind: "files", items: [{ ...newest.item, name: newest.filename }], otherwise: everything };
}

function attachmentOf(upload: Found): Attachment[] {
  const { item, name, attachment } = upload;
  if (item.kind !== "file" || attachment === 0) return [];
  // Canvas takes the first two numbers between underscores for the ids, so `team_1` must become `team1`.
  const returnAs = name.replace(/_(?=\d)/g, "").replace(/^\d/, "n$&") + item.name.slice(name.length);
  // It ignores a file whose last part starts with "link", and shows the student's own name for it anyway.
  return [
    { returnAs: returnAs.replace(/_(?=link[^_]*$)/i, "_report-"), filename: nameAtHome(upload), file: item },
  ];
}
