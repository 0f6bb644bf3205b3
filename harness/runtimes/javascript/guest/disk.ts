// The files that student code sees: the submission's, and over them those that a scenario gives or the code writes.
import path from "path-browserify";
import { GUEST_ROOT, type HostFunctions, type StoredFile } from "./bridge.ts";
import { useAbsent } from "./gaps.ts";
import { create, keys, parse, stringify } from "./primordials.ts";
import { halt, request, stop } from "./problems.ts";

/** Bytes are for what is no text in UTF-8. */
export type Content = string | Uint8Array;
export const FOLDER = Symbol("folder");
/** Null is for something that was deleted. */
type Entry = Content | typeof FOLDER | null;

/** Every name is an absolute path. */
export interface Disk {
  read(name: string): Content | undefined;
  /** The sorted names in a folder. */
  list(name: string): string[] | undefined;
  write(name: string, entry: Entry): void;
  /** Whether the file is a scenario's or has been written, and so is unknown to the host. */
  isChanged(name: string): boolean;
  /** Takes away the last scenario's files and what it wrote, and lays out these. */
  stage(files: Record<string, string | null> | undefined): void;
  /** What was written since the last time, as a JSON field after a comma. It is "" in a scenario without files. */
  takeWritten(): string;
}

export function openDisk(host: HostFunctions, folder: () => string, limit: () => number): Disk {
  const lasting: Record<string, Entry> = create(null);
  lasting["/tmp"] = FOLDER;
  let entries = lasting;
  /** What each file that was written held before. */
  let before: Record<string, Content | undefined> = create(null);
  let staged: string[] = [];
  let growth = 0;

  const ask = <Answer>(service: "read" | "list", name: string): Answer | undefined =>
    parse(host[service](path.relative(GUEST_ROOT, name))) ??
    // A program may be meant to run in its own folder, or at the top of the submission.
    parse(host[service](path.relative(folder(), name))) ??
    undefined;

  function stored(name: string): Content | undefined {
    const file = ask<StoredFile>("read", name);
    if (file?.bytes !== undefined) return Uint8Array.from(file.bytes, (byte) => byte.charCodeAt(0));
    return file && (file.text ?? useAbsent("a data file of that size"));
  }

  const disk: Disk = {
    read(name) {
      const entry = entries[name];
      return entry === undefined ? stored(name) : entry === FOLDER ? undefined : (entry ?? undefined);
    },
    list(name) {
      if (entries[name] !== undefined && entries[name] !== FOLDER) return undefined;
      const own = ask<string[]>("list", name);
      const added = keys(entries).flatMap((it) =>
        it.startsWith(`${name}/`) && entries[it] !== null ? it.slice(name.length + 1).split("/", 1) : [],
      );
      if (own === undefined && added.length === 0 && entries[name] !== FOLDER) return undefined;
      return [...new Set([...(own ?? []), ...added])]
        .filter((it) => entries[`${name}/${it}`] !== null)
        .sort();
    },
    write(name, entry) {
      if (request.isStopped) halt();
      const isObserved = entries !== lasting && name.startsWith(`${folder()}/`);
      const old = isObserved ? disk.read(name) : undefined;
      if (isObserved && !(name in before)) before[name] = old;
      if (isObserved && entry !== FOLDER) growth += (entry?.length ?? 0) - (old?.length ?? -name.length);
      if (growth > limit()) stop(host, "output-limit", "");
      entries[name] = entry;
    },
    isChanged: (name) => entries[name] !== undefined,
    stage(files) {
      if (files === undefined && entries === lasting) return;
      entries = files === undefined ? lasting : Object.assign(create(null), lasting);
      for (const name of keys(files ?? {})) entries[path.resolve(folder(), name)] = files?.[name] ?? null;
      staged = keys(files ?? {}).map((name) => path.resolve(folder(), name));
      before = create(null);
      growth = 0;
    },
    takeWritten() {
      if (entries === lasting) return "";
      let fields = "";
      for (const name of keys(before).sort()) {
        const [old, now] = [before[name], disk.read(name)].map(asText);
        // An output that was handed in with the work must not hide that the work writes it.
        if (now !== old || (now !== undefined && !staged.includes(name)))
          fields += `${fields && ","}${stringify(path.relative(folder(), name))}:${stringify(now ?? null)}`;
      }
      before = create(null);
      growth = 0;
      return fields && `,"written":{${fields}}`;
    },
  };
  return disk;
}

/** Bytes are shown with a character for each. */
function asText(content: Content | undefined): string | undefined {
  return typeof content === "object"
    ? Array.from(content, (it) => String.fromCharCode(it)).join("")
    : content;
}
