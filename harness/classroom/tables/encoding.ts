import { decodeText } from "../../source/decode.ts";

/**
 * A file as a string from which the very same bytes can be had again, whatever its encoding.
 * ASCII reads as itself in it. Anything else must be put through `decode`.
 */
export interface Lossless {
  raw: string;
  /** Where the text starts, after any byte order mark. */
  start: number;
  decode(piece: string): string;
  encode(raw: string): Buffer;
}

export function lossless(bytes: Buffer): Lossless {
  const isLittle = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0);
  const isBig = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0);
  if (!isLittle && !isBig) {
    const raw = bytes.toString("latin1");
    const encode = (text: string): Buffer => Buffer.from(text, "latin1");
    const decode = (piece: string): string => decodeText(encode(piece.replaceAll("\0", ""))) ?? "";
    return { raw, start: /^(\xef\xbb\xbf)*/.exec(raw)?.[0].length ?? 0, decode, encode };
  }
  const inOrder = (units: Buffer): Buffer => (isBig ? units.swap16() : units);
  const raw = inOrder(Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)))).toString("utf16le");
  return {
    raw,
    start: /^\ufeff*/.exec(raw)?.[0].length ?? 0,
    decode: (piece) => piece.replaceAll("\0", ""),
    encode: (text) => inOrder(Buffer.from(text, "utf16le")),
  };
}
