// What students hand in when they hand in no file: code pasted into the site's editor, or a link.

import { decodeHTMLStrict } from "entities/decode";
import { clip } from "../../model/text.ts";
import { decodeText } from "../../source/decode.ts";
import { formatByName } from "../../source/language.ts";
import type { Collected, Gap } from "./collect.ts";

const EDITOR_PAGE = /(^|\/)(online)?text\.html$/i;
const LINK_FILE = /(^|\/)link\.html$|\.(url|webloc|desktop|gdoc)$/i;
const NOTE = /\.(txt|html?)$/i;
const ADDRESS = /\bhttps?:\/\/(?!www\.(w3\.org|apple\.com\/DTDs))[^\s"'<>]+/i;
/** A note that is longer than this is more than a link. */
const MAX_NOTE_LENGTH = 500;
const PYTHON = /^\s*def \w+\s*\(/m;
const SCRIPT = /\bfunction\b[\s*\w]*\(|\b(const|let|var) \w+[^\n]*=/;

/** In a submission with no code file, pasted code becomes a file named `stem`, and each link becomes a gap. */
export function withPastedWork(collected: Collected, stem: string): Collected {
  if ([...collected.files.keys()].some((path) => formatByName(path) !== undefined)) return collected;
  const [files, gaps] = [new Map(collected.files), [...collected.gaps]];
  for (const [path, bytes] of collected.files) {
    if (!NOTE.test(path) && !LINK_FILE.test(path)) continue;
    const raw = decodeText(bytes) ?? "";
    const text = /\.html?$/i.test(path) ? textOf(raw) : raw;
    const extension = PYTHON.test(text) ? "py" : SCRIPT.test(text) && "ts";
    if (EDITOR_PAGE.test(path) && extension) {
      files.set(`${stem}.${extension}`, Buffer.from(text));
      gaps.push({ path, what: "pasted text", mayBeSpoilt: true });
    } else gaps.push(...linkIn(path, raw, text));
  }
  return { files, gaps };
}

function linkIn(path: string, raw: string, text: string): Gap[] {
  const address = ADDRESS.exec(raw)?.[0];
  const isShort = text.trim().length <= MAX_NOTE_LENGTH;
  if (!LINK_FILE.test(path) && !(address && (isShort || EDITOR_PAGE.test(path)))) return [];
  return [{ path, what: address ? `a link to ${clip(address, 200)}` : "a link" }];
}

/** The text as the editor showed it. Where there are blocks of code, only those. */
function textOf(page: string): string {
  const blocks = page.split(/<pre\b[^<>]*>/i).slice(1);
  const body =
    blocks.length > 0
      ? blocks.map((block) => block.split(/<\/pre>/i, 1)[0]).join("\n")
      : // Canvas opens its page with a heading of its own.
        (page.split(/<\/(?:head|h1)>/i).at(-1) ?? "");
  const text = body
    .replace(/(<br\b[^<>]*>|<\/(p|div|li|h\d)>)\n?/gi, "\n")
    .replace(/<\/?[a-z!][^<>]*>/gi, "");
  return decodeHTMLStrict(text).replaceAll("\u00a0", " ");
}
