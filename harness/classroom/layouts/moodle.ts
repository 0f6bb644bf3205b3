import { decodeHTML } from "entities/decode";
import { groupBy } from "../collections.ts";
import { asRoot } from "../sources/item.ts";
import type { Layout } from "./layout.ts";

/** The group of those who are in no other has no id. */
const NAME =
  /^(?<head>(?<name>.*?)(?:_(?<id>\d+)_(?:assign[a-z]*|submission)|_assignsubmission))_(?<type>[a-z]+)(?:_(?<filename>.*))?$/s;

/** `<full name>_<participant id>_assignsubmission_file`, as a folder or as the start of a file's name. */
export const moodle: Layout = {
  site: "moodle",
  description: "a Moodle download",
  claim: (items) => items.filter(({ name }) => NAME.test(name)),
  read(claimed) {
    const parts = claimed.map((item) => {
      const { head, name = "", id = name, type, filename = "" } = NAME.exec(item.name)?.groups ?? {};
      const isFolder = filename === "";
      return {
        // Moodle escapes a group's name as HTML, and then drops the "&" of each entity.
        submitter: { id, name: name.replace(/(amp|quot|lt|gt|#0?39);/g, (it) => decodeHTML(`&${it}`)) },
        item: isFolder ? asRoot(item) : { ...item, name: filename },
        folder: isFolder && type === "file" ? item.name : `${head}_file`,
      };
    });
    return [...groupBy(parts, ({ submitter }) => `${submitter.id}/${submitter.name}`).values()].map(
      (own) => ({
        submitter: own[0].submitter,
        attempts: [{ work: { kind: "files", items: own.map(({ item }) => item) } }],
        feedbackTo: { folder: own[0].folder },
      }),
    );
  },
};
