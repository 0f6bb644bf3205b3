/** Windows-1252 from 0x80 to 0x9f. Some Node releases decode that label as Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** A Python file may name its encoding in a comment on one of its first two lines. */
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
/** Python's names for encodings that the web calls something else. */
const WEB_LABELS = new Map([
  ["cp932", "shift_jis"],
  ["shiftjis", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["iso2022-jp", "iso-2022-jp"],
  ["mac-roman", "macintosh"],
]);

/** Text as editors and spreadsheets save it, with LF line ends. Undefined for a binary file. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeAsDeclared(bytes) ?? decodeBytes(bytes);
  return text.includes("\0") ? undefined : text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
}

/** Undefined when nothing is declared, or when the declaration is unknown or untrue. */
function decodeAsDeclared(bytes: Uint8Array): string | undefined {
  const declared = CODING_LINE.exec(String.fromCharCode(...bytes.subarray(0, 500)))?.[1];
  const name = declared?.toLowerCase().replaceAll("_", "-");
  if (name === undefined) return undefined;
  try {
    const decoder = new TextDecoder(WEB_LABELS.get(name) ?? name, { fatal: true });
    // These are told by their bytes, which is safer: a coding line outlives saving the file anew.
    return /^(utf|windows-1252)/.test(decoder.encoding) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeBytes(bytes: Uint8Array): string {
  const even = bytes.subarray(0, bytes.length - (bytes.length % 2));
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(even);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(even);
  // A byte order mark settles it, even if a stray byte follows.
  const fatal = !(bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf);
  try {
    return new TextDecoder("utf-8", { fatal }).decode(bytes);
  } catch {
    return new TextDecoder("latin1")
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
  }
}
