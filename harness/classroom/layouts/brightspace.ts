import { type Group, groupBy, lastOf, mapGroup, ranked } from "../collections.ts";
import { asRoot, type Item, peek } from "../sources/item.ts";
import type { FileWork, Timing } from "../submission.ts";
import { timeInAnyLanguage } from "../tables/languages.ts";
import type { Layout, Unsited } from "./layout.ts";

const NAME =
  /^(?<folder>(?<id>\d+)-\d+ - (?<name>.+?) ?- (?<time>[^-]*\b\d{4},? \d\d?[:_]?\d\d(?:\s?[ap]\.?m\.?)?))(?: - (?<filename>.+))?$/is;

interface Part {
  folder: string;
  id: string;
  name: string;
  timing: Timing;
  item: Item;
}

/** `<user id>-<assignment id> - <name> - Mar 14, 2026 1159 PM`, as a folder or as the start of a file's name. */
export const brightspace: Layout = {
  site: "brightspace",
  description: "a Brightspace download",
  claim(items) {
    const named = items.filter(({ name }) => NAME.test(name));
    return named.length === 0 ? [] : [...named, ...items.filter(({ name }) => name === "index.html")];
  },
  read: (claimed) => [...groupBy(claimed.flatMap(partOf), ({ id }) => id).values()].map(submissionOf),
};

function partOf(item: Item): Part[] {
  const { folder, id = "", name = "", time = "", filename } = NAME.exec(item.name)?.groups ?? {};
  if (folder === undefined) return [];
  const timing = timeInAnyLanguage(time.replace(/(?<=\d{4},? )(\d\d?)[:_]?(\d\d)/, "$1:$2"));
  return [{ folder, id, name, timing, item: filename ? { ...item, name: filename } : asRoot(item) }];
}

function submissionOf(parts: Group<Part>): Unsited {
  const [first = parts, ...others] = groupBy(parts, ({ folder }) => folder).values();
  const uploads = ranked([first, ...others], ([{ timing }]) => timing.submittedAt ?? 0);
  const [{ id, name, folder }] = lastOf(uploads);
  const hasTimes = parts.every(({ timing }) => timing.submittedAt !== undefined);
  if (!hasTimes && uploads.length > 1) {
    const reason =
      "The dates of the attempts cannot be read, so the latest is not known. Remove all but one.";
    return { submitter: { id, name }, attempts: [{ work: { kind: "refused", reason } }] };
  }
  // Every upload is an attempt to Brightspace, also one that only adds a forgotten helper or a note.
  let earlier: FileWork | undefined;
  const attempts = mapGroup(uploads, (own) => {
    const spares = earlier && [...earlier.items.flatMap(contentsOf), ...(earlier.spares ?? [])];
    const items = own.map(({ item }) => item);
    const otherwise = earlier && {
      ...earlier,
      spares: [...items.flatMap(contentsOf), ...(earlier.spares ?? [])],
    };
    earlier = { kind: "files", items, spares, otherwise };
    return { work: earlier, ...own[0].timing };
  });
  return { submitter: { id, name }, attempts, feedbackTo: { folder } };
}

function contentsOf(item: Item): Item[] {
  return item.kind === "folder" ? peek(item) : [item];
}
