import { distinct, groupBy, mapGroup, ranked } from "../collections.ts";
import { type Item, isIgnored, peek } from "../sources/item.ts";
import type { Layout } from "./layout.ts";

const NAME = /^(?<email>[^@\s]+@[^@\s_]+\.[a-z]+)_(?<version>\d+)_(?<filename>.+)$/is;
/** Autolab puts the email before the last two parts of `<attempt>_<file name>`, so it may come inside the name. */
const SPLIT_NAME = /^(?<version>\d+)_(?<email>[^@\s]+@[^@\s_]+\.[a-z]+)_(?<filename>[^_]+_[^_]+)$/is;

interface Handin {
  email: string;
  version: number;
  item: Item;
}

/** `<email>_<attempt>_<file name>`, or `<email>/<attempt>_<file name>` as Autolab keeps them itself. */
export const autolab: Layout = {
  site: "autolab",
  description: "an Autolab download",
  claim: (items) => items.filter((item) => handinsOf(item).length > 0),
  read(claimed) {
    return [...groupBy(withWholeNames(claimed), ({ email }) => email)].map(([email, own]) => {
      const inOrder = ranked(own, ({ version }) => version);
      const attempts = mapGroup(inOrder, ({ version }) => {
        const items = own.filter((it) => it.version === version).map(({ item }) => item);
        return { work: { kind: "files", items } } as const;
      });
      return { submitter: { id: email, name: "", email }, attempts };
    });
  },
};

/** Everyone's file has the same name, so the parts with which all "emails" of split names start belong to it. */
function withWholeNames(claimed: Item[]): Handin[] {
  const handins = claimed.flatMap(handinsOf);
  const isSplit = claimed.every(({ name }) => !NAME.test(name) && SPLIT_NAME.test(name));
  const emails = distinct(handins.map(({ email }) => email));
  const starts = [...(emails[0] ?? "").matchAll(/_/g)].map(({ index, input }) => input.slice(0, index + 1));
  const start = starts.findLast((it) => emails.every((email) => email.startsWith(it)));
  if (!isSplit || emails.length === 1 || start === undefined) return handins;
  return handins.map(({ email, version, item }) => ({
    email: email.slice(start.length),
    version,
    item: { ...item, name: start + item.name },
  }));
}

function handinsOf(item: Item): Handin[] {
  const isFolder =
    item.kind === "folder" && !NAME.test(item.name) && !SPLIT_NAME.test(item.name) && item.name.includes("@");
  const files = isFolder ? peek(item).filter((child) => !isIgnored(child)) : [item];
  const handins = files.flatMap((file) => {
    const name = isFolder ? `${item.name}_${file.name}` : file.name;
    const { email, version, filename } = (NAME.exec(name) ?? SPLIT_NAME.exec(name))?.groups ?? {};
    return email && filename ? [{ email, version: Number(version), item: { ...file, name: filename } }] : [];
  });
  return handins.length === files.length ? handins : [];
}
