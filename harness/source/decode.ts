import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Node has this as `isUtf8`, but a page does not. */
function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The web's own rule: a byte order mark settles the encoding. Without one, what is not UTF-8 is Windows-1252. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** A text file with LF line ends, and without a doubled mark or half a last character. Undefined for a binary file. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decode(bytes);
  return text.includes("\0") ? undefined : text.replace(/^\ufeff+|\ufffd$/g, "").replace(/\r\n?/g, "\n");
}
