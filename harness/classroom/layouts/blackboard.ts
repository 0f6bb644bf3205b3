import { posix } from "node:path";
import { type Group, groupBy, mapGroup, ranked } from "../collections.ts";
import { type Item, sizeOf } from "../sources/item.ts";
import { MIB } from "../sources/limits.ts";
import type { FileWork, Timing } from "../submission.ts";
import { timeInNamedZone } from "../tables/time.ts";
import { type Layout, readText } from "./layout.ts";

const NAME = /^(?<head>.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<filename>.+))$/s;

interface Upload {
  /** `<assignment>_<username>`, either of which may hold underscores. */
  head: string;
  /** As the file names spell it, with no zone. */
  time: string;
  timing: Timing;
  work: FileWork;
  /** From the receipt. */
  username?: string;
  name?: string;
}

/** `<assignment>_<username>_attempt_<time>_<file name>`, with a receipt for each attempt. */
export const blackboard: Layout = {
  site: "blackboard",
  description: "a Blackboard download",
  claim: (items) => items.filter(({ name }) => NAME.test(name)),
  async read(claimed) {
    const parts = claimed.map(
      (item): Part => ({ head: "", time: "", ...NAME.exec(item.name)?.groups, item }),
    );
    const attempts: Upload[] = [];
    for (const group of groupBy(parts, ({ head, time }) => `${head}/${time}`).values())
      attempts.push(await readAttempt(group));
    const prefix = assignmentPrefix(attempts);
    return [...groupBy(attempts, ({ head }) => head)].map(([head, all]) => {
      const inOrder = ranked(all, ({ time }) => Number(time.replaceAll("-", "")));
      const { username, name = "" } = all.find((attempt) => attempt.username !== undefined) ?? {};
      const fromHead = head.slice(
        prefix !== "" && head.startsWith(prefix) ? prefix.length : head.indexOf("_") + 1,
      );
      return {
        submitter: { id: username ?? fromHead, name },
        attempts: mapGroup(inOrder, ({ work, timing }) => ({
          work,
          ...timing,
        })),
      };
    });
  },
};

interface Part {
  head: string;
  time: string;
  /** A receipt has none. */
  filename?: string;
  item: Item;
}

async function readAttempt(parts: Group<Part>): Promise<Upload> {
  const { head, time } = parts[0];
  const receipt = await readReceipt(parts.find(({ filename }) => filename === undefined)?.item);
  // Only the first line counts: further down are the student's own comments.
  const [, name, username] = /^[^:\n]+: *(.*?) *\(([^()\n]+)\)[ \t]*(?:\n|$)/.exec(receipt) ?? [];
  // Blackboard respells spaces and accents in file names.
  const pairs = receipt.matchAll(/^\s*Original filename: (.+)\n\s*Filename: (.+)$/gm);
  const originals = new Map(
    [...pairs].map(([, original = "", stored = ""]) => [stored.trim(), original.trim()]),
  );
  const items = parts.flatMap(({ filename, item }) =>
    filename === undefined ? [] : [{ ...item, name: posix.basename(originals.get(item.name) ?? filename) }],
  );
  return {
    head,
    time,
    timing: timeOf(time, receipt),
    work:
      items.length > 0 ? { kind: "files", items } : { kind: "files", items: typedIn(receipt), isTyped: true },
    username,
    name,
  };
}

/** What a student typed or pasted in place of a file is in the receipt, below the lines about the attempt. */
function typedIn(receipt: string): Item[] {
  const [field = "", comments = ""] = receipt.replace(/^.*?\n\s*\n.*?\n/s, "").split(/^Comments:|^Files:/m);
  const texts = Object.entries({ "text.html": field, "comments.txt": comments });
  return texts.map(([name, text]) => ({ name, kind: "file", bytes: Buffer.from(text) }));
}

/** The receipt's third line ends in the zone of the time that the file names hold. */
function timeOf(time: string, receipt: string): Timing {
  const dateLine = receipt.split("\n", 3).findLast((line) => /\d:\d\d:\d\d/.test(line)) ?? "";
  const zone = / (?![AP]M\s*$)([A-Z]{2,5}(?:[-+][\d:]+)?)\s*$/.exec(dateLine)?.[1];
  return timeInNamedZone(time.replace(/-(\d\d)-(\d\d)-(\d\d)$/, "T$1:$2:$3"), zone);
}

/** A receipt that cannot be read costs only the student's name. */
async function readReceipt(item: Item | undefined): Promise<string> {
  try {
    return item?.kind === "file" && sizeOf(item) <= MIB ? await readText(item) : "";
  } catch {
    return "";
  }
}

/** `<assignment>_`, as a receipt shows it, or else as much as all names share. */
function assignmentPrefix(attempts: Upload[]): string {
  const known = attempts.find(
    ({ head, username }) => username !== undefined && head.endsWith(`_${username}`),
  );
  if (known?.username !== undefined) return known.head.slice(0, -known.username.length);
  const words = attempts[0]?.head.split("_") ?? [];
  const prefixes = words.slice(1).map((_, index) => `${words.slice(0, index + 1).join("_")}_`);
  return prefixes.findLast((prefix) => attempts.every(({ head }) => head.startsWith(prefix))) ?? "";
}
