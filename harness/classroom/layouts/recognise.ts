import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import { compareText, groupBy } from "../collections.ts";
import { isOutputFolder } from "../memory/run-file.ts";
import { ZIP } from "../sources/collect.ts";
import { childrenOf, type FileItem, type Item, isIgnored, peek, readItem, sizeOf } from "../sources/item.ts";
import { MAX_ARCHIVE_ENTRIES, MAX_BYTES } from "../sources/limits.ts";
import { zipTree } from "../sources/tree.ts";
import type { Site, Submission } from "../submission.ts";
import { autolab } from "./autolab.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { gradescope } from "./gradescope.ts";
import type { Layout, NameTest } from "./layout.ts";
import { moodle } from "./moodle.ts";
import { isStudentItem, readPlain, repositoryIn } from "./plain.ts";

export interface Download {
  site: Site;
  description: string;
  /** Sorted by id. */
  submissions: Submission[];
  /** Names of things that are nobody's submission. */
  strays: string[];
}

/** What helps to tell submissions from other things. */
export interface Expectations {
  isUsualName: NameTest;
  hasDeadline: boolean;
  /** The folder for the results, which may lie among the submissions. */
  out?: string;
}

/** The most particular names come first. */
const LAYOUTS = [gradescope, blackboard, brightspace, moodle, autolab, canvas];
const GIT = { site: "git", description: "a folder of git repositories" } as const;
const PLAIN = { site: "plain", description: "a folder or a file per student" } as const;
const DEBRIS = /^(thumbs\.db|desktop\.ini|icon\r)$/i;
const PROJECT_MARKS = ["src", "package.json"];

/** Finds the submissions in a folder or a zip file. No student's code is opened. */
export async function recognise(path: string, expected: Expectations): Promise<Download> {
  const { isUsualName, hasDeadline, out } = expected;
  const isOut = (item: Item): boolean => out !== undefined && "disk" in item && item.disk === resolve(out);
  const top = withoutDebris(childrenOf(await open(path))).filter((item) => !isOut(item));
  const items = unwrapped(top, isUsualName) ?? top;
  const download = await downloadAmong(items, isUsualName);
  if (download !== undefined && "disk" in download) return recognise(String(download.disk), expected);
  if (download !== undefined)
    throw new GraderFault(
      "usage",
      `The class is in ${download.name}, inside ${path}. Unpack it, and name that.`,
    );
  const layout = layoutOf(items, isUsualName);
  const claimed = new Set(layout?.claim(items));
  // What an instructor adds to a download by hand is graded too.
  const others = items.filter((item) => !claimed.has(item));
  const plain = readPlain(
    others.filter((item) => mayBeWork(item, isUsualName)),
    hasDeadline,
  );
  const { site, description } = layout ?? (plain.isGit ? GIT : PLAIN);
  const fromSite = (await layout?.read([...claimed], isUsualName)) ?? [];
  const submissions = [...fromSite.map((it) => ({ ...it, site })), ...plain.submissions];
  if (submissions.length === 0) {
    const hint = "It should hold a folder or a file for each student. To grade one, use nimgrade check.";
    throw new GraderFault("usage", `No submissions were found in ${path}. ${hint}`);
  }
  const strays = [...(items === top ? [] : top), ...others].filter((item) => !mayBeWork(item, isUsualName));
  return {
    site,
    description,
    submissions: refuseTwins(submissions),
    strays: strays.map((it) => it.name),
  };
}

async function open(path: string): Promise<Item> {
  const [name, absolute] = [basename(path), resolve(path)];
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (stats?.isDirectory()) return { name, kind: "folder", disk: absolute };
  if (stats?.isFile()) return { name, kind: "folder", children: await zipTree(absolute, name, Infinity) };
  throw new GraderFault("usage", `No such folder or zip file: ${path}`);
}

/** A zip file that stands alone and holds a course site's download is not the work of a class's only student. */
async function downloadAmong(items: Item[], isUsualName: NameTest): Promise<FileItem | undefined> {
  const [only, ...others] = items.filter((item) => mayBeWork(item, isUsualName));
  if (only?.kind !== "file" || others.length > 0 || !ZIP.test(only.name) || layoutOf(items, isUsualName))
    return undefined;
  if (!("disk" in only) && sizeOf(only) > MAX_BYTES) return undefined;
  try {
    const inner = withoutDebris(
      await zipTree(
        "disk" in only ? String(only.disk) : await readItem(only),
        only.name,
        MAX_ARCHIVE_ENTRIES,
      ),
    );
    return layoutOf(unwrapped(inner, isUsualName) ?? inner, isUsualName) && only;
  } catch {
    // What is wrong with it is told when it is graded.
    return undefined;
  }
}

function withoutDebris(items: Item[]): Item[] {
  return items.filter((item) => !isIgnored(item) && !DEBRIS.test(item.name));
}

/** A folder of results may lie among the submissions. */
function mayBeWork(item: Item, isUsualName: NameTest): boolean {
  return (
    isStudentItem(item, isUsualName) &&
    !(item.kind === "folder" && "disk" in item && isOutputFolder(String(item.disk)))
  );
}

function layoutOf(items: Item[], isUsualName: NameTest): Layout | undefined {
  return LAYOUTS.find((layout) => {
    const claimed = new Set(layout.claim(items));
    return (
      claimed.size > 0 &&
      claimed.size >= items.filter((it) => !claimed.has(it) && mayBeWork(it, isUsualName)).length
    );
  });
}

/** The class inside a wrapping folder, unless that folder looks like the work of a class's only student. */
function unwrapped(items: Item[], isUsualName: NameTest): Item[] | undefined {
  const [only, ...others] = items.filter((item) => mayBeWork(item, isUsualName));
  if (only?.kind !== "folder" || others.length > 0 || layoutOf(items, isUsualName) !== undefined)
    return undefined;
  const inner = withoutDebris(peek(only));
  const students = inner.filter((item) => mayBeWork(item, isUsualName));
  const holdsWork = (item: Item): boolean => peek(item).some(({ name }) => isUsualName(name));
  if (layoutOf(inner, isUsualName) !== undefined || students.filter(holdsWork).length > 2) return inner;
  const isProject = inner.some(({ name }) => isUsualName(name) || PROJECT_MARKS.includes(name));
  if (isProject || repositoryIn(only) !== undefined) return undefined;
  return students.length > 1 || students.some(repositoryIn) ? inner : unwrapped(inner, isUsualName);
}

/** Nobody can tell whose grade is whose when two share an id, so neither gets one. */
function refuseTwins(submissions: Submission[]): Submission[] {
  const sorted = submissions.toSorted(
    (a, b) => compareText(a.submitter.id, b.submitter.id) || compareText(a.submitter.name, b.submitter.name),
  );
  return [...groupBy(sorted, ({ submitter }) => submitter.id)].flatMap(([id, group]) => {
    if (group.length === 1) return group;
    const reason = `${group.length} submissions have the same id, ${id}. Rename or remove all but one.`;
    return group.map(
      (submission): Submission => ({
        ...submission,
        isTwin: true,
        attempts: [{ work: { kind: "refused", reason } }],
      }),
    );
  });
}
