// As much of the web platform's globals as main guards and progress messages use.
import path from "path-browserify";
import { GUEST_ROOT } from "../bridge.ts";
import { useAbsent } from "../gaps.ts";
import type { World } from "../world.ts";

export class URL {
  readonly protocol: string;
  readonly host: string;
  readonly pathname: string;
  readonly href: string;

  constructor(address: unknown, base?: unknown) {
    const [, protocol, host, rest = ""] = /^(\w+:)?(?:\/\/([^/]*))?(.*)$/s.exec(String(address)) ?? [];
    if (protocol === undefined && base === undefined) throw new TypeError("Invalid URL");
    if (/[?#]/.test(rest) || (protocol ?? "file:") !== "file:") useAbsent("a URL that is not a file's path");
    const parent = protocol === undefined ? new URL(base) : undefined;
    const folder = parent?.pathname.replace(/[^/]*$/, "") ?? "/";
    this.protocol = protocol ?? parent?.protocol ?? "";
    this.host = host ?? parent?.host ?? "";
    this.pathname = path.normalize(
      rest.startsWith("/") ? rest : folder + rest.replace(/(^|\/)\.\.?$/, "$&/"),
    );
    this.href = `${this.protocol}//${this.host}${this.pathname}`;
  }

  toString(): string {
    return this.href;
  }
}

/** A path is passed through, so that `fs` can take either. */
export function fileURLToPath(address: unknown): string {
  const text = String(address);
  return text.startsWith("file:") ? decodeURI(new URL(text).pathname) : text;
}

export function pathToFileURL(file: string): URL {
  return new URL(`file://${encodeURI(path.resolve(GUEST_ROOT, file))}`);
}

export function makeTextCodecs(world: World): Record<"TextEncoder" | "TextDecoder", unknown> {
  return {
    TextEncoder: class {
      encode(text = ""): Uint8Array {
        return new Uint8Array(world.library("buffer").Buffer.from(text));
      }
    },
    TextDecoder: class {
      constructor(encoding = "utf-8") {
        if (!/^utf-?8$/i.test(encoding)) useAbsent(`a TextDecoder for ${encoding}`);
      }

      decode(bytes = new Uint8Array()): string {
        return world.library("buffer").Buffer.from(bytes).toString();
      }
    },
  };
}
