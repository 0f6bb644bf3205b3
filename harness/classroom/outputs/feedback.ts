// `feedback.zip`: each student's report, named as the site's bulk upload wants it.

import { Zip, ZipPassThrough, zipSync } from "fflate";
import { profileOf } from "../../languages/profile.ts";
import { MAX_NOTEBOOK_BYTES } from "../../source/code.ts";
import { formatByName } from "../../source/language.ts";
import type { Graded } from "../class.ts";
import { type Group, groupBy, ranked } from "../collections.ts";
import { readText } from "../layouts/layout.ts";
import { goesOut } from "../review/hold.ts";
import { ZIP } from "../sources/collect.ts";
import { type FileItem, sizeOf } from "../sources/item.ts";
import type { Attachment, Submission } from "../submission.ts";

export interface Letter {
  to: NonNullable<Submission["feedbackTo"]>;
  text: string;
}

const NAME = "feedback.txt";
/** The same reports give the same bytes. */
const UNDATED = { mtime: new Date(2000, 0, 1) };

/** A letter for each submission that can get one, if any of its owners is among `told` and all have a settled score. */
export function lettersTo(all: Graded[], told: Set<Graded>): Letter[] {
  const pairs = all.flatMap((graded) => graded.student.own.map((submission) => ({ graded, submission })));
  return [...groupBy(pairs, ({ submission }) => submission)].flatMap(([submission, own]): Letter[] => {
    const { feedbackTo: to, site } = submission;
    const owners = own.map(({ graded }) => graded);
    // Canvas shows a comment to the whole group, and a shared report knows of no override.
    const isShared = owners.length > 1 || (site === "canvas" && own[0].graded.student.group !== null);
    const reader = owners.find((it) => told.has(it) && !(isShared && it.grade.override !== null));
    const text = isShared ? reader?.sharedText : reader?.text;
    if (to === undefined || text === undefined || !owners.every((it) => goesOut(it) || it.grade.isExcused))
      return [];
    if ("folder" in to) return [{ to, text }];
    // A report on other code would point at the wrong lines of this file.
    const isOtherCode =
      reader?.isRemembered || reader?.student.own.some((it) => it === reader.counted && it !== submission);
    const attachments = to.attachments.map((it) => (isOtherCode ? { ...it, file: undefined } : it));
    return attachments.length === 0 ? [] : [{ to: { attachments }, text }];
  });
}

/** A name from the download as one step of a path, which leads nowhere else on any system. */
function confined(name: string): string {
  return name.replace(/[/\\:\p{Cc}]|^[. ]+$/gu, "_");
}

/** The zip file, in pieces, so that only one student's file is in memory at a time. */
export async function* renderFeedback(letters: Letter[]): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const { to, text } of letters) {
    const [name, content] =
      "folder" in to ? [`${confined(to.folder)}/${NAME}`, text] : await returned(to.attachments, text);
    const file = Object.assign(new ZipPassThrough(name), UNDATED);
    zip.add(file);
    file.push(Buffer.from(content), true);
    yield Buffer.concat(pieces.splice(0));
  }
  zip.end();
  yield Buffer.concat(pieces);
}

/** Canvas shows a returned file under the student's own name for it, so it has to be that kind of file. */
async function returned(attachments: Attachment[], text: string): Promise<[string, string | Uint8Array]> {
  const isGraded = ({ filename }: Attachment): boolean => text.includes(`  ${filename}\n`);
  const isWork = ({ filename }: Attachment): boolean =>
    formatByName(filename) !== undefined || ZIP.test(filename);
  const [{ returnAs: name, filename, file }] = ranked(
    attachments as Group<Attachment>,
    (it) => -Number(isGraded(it)) - Number(isWork(it)),
  );
  const [returnAs, format] = [confined(name), formatByName(filename)];
  if (ZIP.test(filename)) return [returnAs, zipSync({ [NAME]: Buffer.from(text) }, { ...UNDATED, level: 0 })];
  if (format === undefined) return [returnAs, text];
  const code = file ? await textIfReadable(file) : "";
  if (format === "notebook") return [returnAs, withFirstCell(code, text)];
  const mark = profileOf(format).comment;
  const comments = (
    code === "" ? text : `${text}\nLine numbers count from your own first line, below this report.`
  )
    .split("\n")
    .map((line) => `${mark} ${line}`.trimEnd());
  return [returnAs, `${comments.join("\n")}\n\n${code}`];
}

/** A file that grading passed over may be damaged, and the report then goes back alone. */
async function textIfReadable(file: FileItem): Promise<string> {
  try {
    return sizeOf(file) > MAX_NOTEBOOK_BYTES ? "" : await readText(file);
  } catch {
    return "";
  }
}

function withFirstCell(notebook: string, text: string): string {
  const cell = { cell_type: "raw", metadata: {}, source: text };
  try {
    const { cells, ...rest } = JSON.parse(notebook);
    const id = rest.nbformat_minor >= 5 ? "nimgrade-report" : undefined;
    return JSON.stringify({ cells: [{ id, ...cell }, ...cells], ...rest }, null, 1);
  } catch {
    // The student's file does not open, so the report goes back alone.
    return JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, 1);
  }
}
