import { groupBy, mapGroup, ranked } from "../collections.ts";
import { type Item, isIgnored, peek } from "../sources/item.ts";
import type { Layout } from "./layout.ts";

const NAME = /^(?<email>[^@\s]+@[^@\s_]+\.[a-z]+)_(?<version>\d+)_(?<filename>.+)$/is;

/** `<email>_<attempt>_<file name>`, or `<email>/<attempt>_<file name>` as Autolab keeps them itself. */
export const autolab: Layout = {
  site: "autolab",
  description: "an Autolab download",
  claim: (items) => items.filter((item) => handinsOf(item).length > 0),
  read(claimed) {
    return [...groupBy(claimed.flatMap(handinsOf), ({ email }) => email)].map(([email, own]) => {
      const inOrder = ranked(own, ({ version }) => version);
      const attempts = mapGroup(inOrder, ({ version }) => {
        const items = own.filter((it) => it.version === version).map(({ item }) => item);
        return { work: { kind: "files", items } } as const;
      });
      return { submitter: { id: email, name: "", email }, attempts };
    });
  },
};

function handinsOf(item: Item): { email: string; version: number; item: Item }[] {
  const isFolder = item.kind === "folder" && !NAME.test(item.name) && item.name.includes("@");
  const files = isFolder ? peek(item).filter((child) => !isIgnored(child)) : [item];
  const handins = files.flatMap((file) => {
    const { email, version, filename } =
      NAME.exec(isFolder ? `${item.name}_${file.name}` : file.name)?.groups ?? {};
    return email && filename ? [{ email, version: Number(version), item: { ...file, name: filename } }] : [];
  });
  return handins.length === files.length ? handins : [];
}
