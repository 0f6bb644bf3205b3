// The instructor's files that every run has, and the proof that right work needs no others.

import { readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, posix, relative, resolve, sep } from "node:path";
import { mistake } from "../../checks/mistake.ts";
import { partsOf } from "../../execution/parts.ts";
import { gradeSource } from "../../grading/grade.ts";
import { type Assignment, stemOf } from "../../model/assignment.ts";
import type { Grader, Setup } from "../../model/grader.ts";
import { someOf } from "../../model/text.ts";
import { MAX_CODE_BYTES, MAX_CODE_FILES } from "../../source/code.ts";
import { allFiles } from "../../source/files.ts";
import { codeText, formatByName } from "../../source/language.ts";
import type { Definition } from "../definition.ts";
import type { Authored } from "./authored.ts";
import { namesInStarter } from "./handout.ts";

/** Each is given to every sandbox, and a data file is served up to this size. */
const MOST_BYTES = MAX_CODE_BYTES;

/** A file keeps its path from the starter's folder or the reference's, if it lies in one of those. */
export function readProvided(folder: string, definition: Definition): Assignment["provided"] {
  const { provided, starter = "starter", reference, solutions = [], file } = definition;
  if (provided === undefined) return undefined;
  const homes = [resolve(folder, starter), dirname(resolve(folder, reference))];
  const entries = provided.map((typed) => {
    const path = resolve(folder, typed);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw mistake("provided", `there is no file ${typed}.`);
    if (stats.size > MOST_BYTES) throw mistake("provided", `${typed} is larger than 1 MiB.`);
    const inside = homes
      .map((home) => relative(home, path))
      .find((it) => !/^\.\./.test(it) && !isAbsolute(it));
    const name = (inside ?? basename(path)).replaceAll(sep, "/");
    const isSolution = [reference, ...solutions].some((it) => resolve(folder, it) === path);
    if (isSolution || (formatByName(name) && [file].flat().includes(stemOf(name))))
      throw mistake("provided", `${typed} is a solution, or the file that students write.`);
    return [name, readFileSync(path).toString("base64")] as const;
  });
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
  if (twice !== undefined) throw mistake("provided", `two files are called ${twice[0]}.`);
  return Object.fromEntries(entries);
}

/** Students hand in their own files alone. So the reference must pass, and the starter start, without any other. */
export async function requireAllProvided(authored: Authored, setup: Setup): Promise<void> {
  const { assignment } = authored;
  const starterNames = namesInStarter(authored);
  const reference = authored.reference();
  const files = setup.host.openFiles(reference.source);
  const own = partsOf(reference, files).flatMap(({ subject }) => subject?.entry ?? []);
  const asked = [assignment.stems[0], assignment.notebook, ...Object.keys(assignment.otherFiles ?? {})];
  const isProvided = (name: string): boolean => Object.hasOwn(assignment.provided ?? {}, name);
  const isAsked = (name: string): boolean => formatByName(name) !== undefined && asked.includes(stemOf(name));
  const namedIn = (texts: string[], names: string[]): string[] =>
    names.filter((name) => texts.some((text) => mentions(text, name)));

  const starters = Object.entries(assignment.starters).filter(([name]) => isAsked(name));
  const extras = starterNames.filter((name) => !isAsked(name) && !isProvided(name));
  const wanted = namedIn(
    starters.map(([, text]) => text),
    extras.filter((name) => formatByName(name)),
  );
  if (wanted.length > 0) throw unprovided("The starter", wanted, authored.definition.starter ?? "starter");

  // A helper that only the reference has is part of the reference.
  const isPrivate = (name: string): boolean =>
    formatByName(name) !== undefined &&
    !starterNames.includes(name) &&
    !assignment.stems.includes(stemOf(name));
  const all = allFiles(files).slice(0, MAX_CODE_FILES);
  const kept = [
    ...new Set([...own, ...all.filter((it) => isPrivate(it) && files.size(it) <= MAX_CODE_BYTES)]),
  ];
  const left = all.filter((name) => !kept.includes(name) && !isProvided(name));
  if (left.length === 0) return;
  const plan = await authored.plan();
  const grader: Grader = {
    ...setup,
    assignments: [assignment],
    planFor: async () => plan,
    seal: authored.seal,
    fingerprint: () => "",
  };
  const alone = new Map(kept.map((name) => [name, files.read(name)]));
  const report = await gradeSource(grader, { kind: "memory", files: alone, entry: reference.entry });
  const isDocumentation = ({ suite }: { suite: string }): boolean => suite === "documentation";
  if (report.status !== "error" && report.checks.every((it) => it.status === "passed" || isDocumentation(it)))
    return;
  const suspects = namedIn(
    [
      ...kept
        .filter((it) => own.includes(it) || mentions(codeText(files, reference.entry), it))
        .map((it) => codeText(files, it)),
      JSON.stringify(plan),
    ],
    left,
  );
  const needed = suspects.length > 0 ? suspects : left;
  const home = dirname(authored.definition.reference);
  const listed = needed.filter((name) => formatByName(name) && assignment.stems.includes(stemOf(name)));
  if (listed.length === 0) throw unprovided("The reference", needed, home);
  const [main = "", further = ""] = assignment.stems;
  throw mistake(
    "defineAssignment",
    `The reference needs ${someOf(listed)}, but file names only the one file that students write, and a list gives other names for it. To ask for several, keep file: "${main}" with its model as the reference, and add inFile("${further || "NAME"}", [ its checks ]).`,
  );
}

/** Code is imported by its stem, and data is opened by its whole name. */
function mentions(text: string, path: string): boolean {
  if (formatByName(path) === undefined) return text.includes(basename(path));
  const stem = stemOf(basename(path)).replace(/\W/g, "\\$&");
  return new RegExp(`(\\b(import|from)\\s+\\.?|["']\\./)${stem}\\b`).test(text);
}

/** `home` is the folder of these files, from the module. */
export function unprovided(user: string, names: string[], home = "."): Error {
  const [first = ""] = names;
  const ask = formatByName(first)
    ? ` If students write it, ask for it with inFile("${stemOf(first)}", [ its checks ]).`
    : "";
  return mistake(
    "defineAssignment",
    `${user} needs ${someOf(names)}, which work that is handed in may not have. If it is yours, add provided: ["./${posix.join(home, first)}"].${ask}`,
  );
}
