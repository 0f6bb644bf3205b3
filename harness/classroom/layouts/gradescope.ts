import { GraderFault, messageOf } from "../../model/fault.ts";
import { groupBy, mapGroup, ranked } from "../collections.ts";
import { asRoot, type Item } from "../sources/item.ts";
import type { Attempt, Submitter, Timing, Work } from "../submission.ts";
import { parseTime } from "../tables/time.ts";
import { type Layout, readText } from "./layout.ts";

const METADATA = "submission_metadata.yml";

/** A folder `submission_<id>` for each submission, and a file that says whose each is. */
export const gradescope: Layout = {
  site: "gradescope",
  description: "a Gradescope export",
  claim: (items) =>
    items.some(({ name }) => name === METADATA)
      ? items.filter(({ name }) => name === METADATA || /^submission_\d+(\.zip)?$/.test(name))
      : [],
  async read(claimed) {
    const records = await readMetadata(claimed.find(({ name }) => name === METADATA));
    const folders = groupBy(
      claimed.filter(({ name }) => name !== METADATA),
      ({ name }) => name.replace(/\.zip$/, ""),
    );
    const names = new Set([...folders.keys(), ...records.keys()]);
    const all = [...names].flatMap((name) => membersOf(name, records.get(name), folders.get(name)?.[0]));
    // One person twice has made two attempts. Two people with one SID stay apart, to be reported.
    const people = groupBy(all, ({ submitter }) => JSON.stringify(submitter));
    return [...people.values()].map((own) => ({
      submitter: own[0].submitter,
      lacking: own.flatMap(({ history }) => history),
      attempts: ranked(
        mapGroup(own, ({ attempt }) => attempt),
        (it) => it.submittedAt ?? 0,
      ),
    }));
  },
};

async function readMetadata(file: Item | undefined): Promise<Map<string, unknown>> {
  try {
    const text = file?.kind === "file" ? await readText(file) : "";
    const { readYaml } = await import("./yaml.ts");
    const entries = readYaml(text).flatMap((it) => Object.entries(it ?? {}));
    return new Map(entries.filter(([name]) => name.startsWith("submission_")));
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0];
    throw new GraderFault("usage", `${METADATA} cannot be read (${cause}). Export the submissions again.`);
  }
}

function membersOf(
  name: string,
  record: unknown,
  folder: Item | undefined,
): { submitter: Submitter; attempt: Attempt; history: Timing[] }[] {
  const work: Work =
    folder === undefined
      ? { kind: "refused", reason: `The export lists ${name}, but does not hold it.` }
      : { kind: "files", items: [asRoot(folder)] };
  const earlier = field(record, "history");
  const history = Array.isArray(earlier) ? earlier.map(timingOf) : [];
  const submitters = field(record, "submitters");
  // A submission that is nobody's goes by its folder's name.
  const members = Array.isArray(submitters) && submitters.length > 0 ? submitters : [undefined];
  return members.map((member) => ({
    submitter: submitterOf(member, name),
    attempt: { work, ...timingOf(record) },
    history,
  }));
}

function timingOf(record: unknown): Timing {
  const created = field(record, "created_at");
  const time = parseTime(textOf(created) ?? textOf(field(created, "utc")) ?? "");
  return "at" in time ? { submittedAt: time.at } : {};
}

function submitterOf(member: unknown, folder: string): Submitter {
  const [sid, email, name = ""] = ["sid", "email", "name"].map((key) => textOf(field(member, key)));
  return { id: sid ?? email ?? folder, name, email };
}

function field(holder: unknown, key: string): unknown {
  if (typeof holder !== "object" || holder === null) return undefined;
  return Reflect.get(holder, `:${key}`) ?? Reflect.get(holder, key);
}

function textOf(value: unknown): string | undefined {
  const text = typeof value === "string" ? value.trim().normalize() : "";
  return ["", "~", "null"].includes(text) ? undefined : text;
}
