import { groupBy } from "../collections.ts";
import { asRoot } from "../sources/item.ts";
import type { Layout } from "./layout.ts";

const NAME = /^(?<name>.*?)_(?<id>\d+)_(?:assign[a-z]*|submission)_[a-z]+(?:_(?<filename>.*))?$/s;

/** `<full name>_<participant id>_assignsubmission_file`, as a folder or as the start of a file's name. */
export const moodle: Layout = {
  platform: "moodle",
  description: "a Moodle download",
  claim: (items) => items.filter(({ name }) => NAME.test(name)),
  read(claimed) {
    const parts = claimed.map((item) => {
      const { name = "", id = "", filename = "" } = NAME.exec(item.name)?.groups ?? {};
      return { student: { id, name }, item: filename === "" ? asRoot(item) : { ...item, name: filename } };
    });
    return [...groupBy(parts, ({ student }) => `${student.id}/${student.name}`).values()].map((group) => ({
      student: group[0].student,
      work: { kind: "files", items: group.map(({ item }) => item) },
    }));
  },
};
