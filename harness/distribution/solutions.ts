// Finds a solution among the files that an assignment hands out, under whatever name it lies.

import { existsSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { unzipSync } from "fflate";
import type { Authored } from "../authoring/node/authored.ts";
import { rulesOf, starterOf } from "../authoring/node/handout.ts";
import { partsOf } from "../execution/parts.ts";
import { gradeSource } from "../grading/grade.ts";
import { GraderFault } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import { STARTER_LANGUAGES } from "../model/language.ts";
import { MAX_CODE_BYTES } from "../source/code.ts";
import { decodeText } from "../source/decode.ts";
import { memoryFiles } from "../source/files.ts";
import { codeText, formatByName, moduleExtensionOf } from "../source/language.ts";

const COMMENT_LINE = /^\s*(#|\/\/|\/?\*)/;

interface Solution {
  extension: string;
  /** Its lines of code, squeezed. */
  lines: string[];
}

/** A text without what indenting it, or quoting it in JSON or in a program, would change. */
function squeezed(text: string): string {
  return text.replace(/\\+[nrt]|[\\\s"'`]/g, "");
}

function solutionsOf({ folder, definition, reference }: Authored, { host }: Grader): Solution[] {
  const own = [definition.reference, ...(definition.solutions ?? [])].map((path) => resolve(folder, path));
  const written = new Map(own.filter(existsSync).map((path) => [basename(path), readFileSync(path)]));
  // Options or the config may have put another in the place of the assignment's own.
  const files = host.openFiles(reference().source);
  const entries = partsOf(reference(), files).flatMap(({ subject }) => subject?.entry ?? []);
  return [
    ...[...written.keys()].map((name) => [name, codeText(memoryFiles(written), name)] as const),
    ...entries.map((name) => [name, codeText(files, name)] as const),
  ].map(([name, text]) => ({
    extension: moduleExtensionOf(name),
    lines: text.split("\n").flatMap((line) => (COMMENT_LINE.test(line) ? [] : squeezed(line) || [])),
  }));
}

/** A file, or what it holds if it is a zip file. */
function opened(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  try {
    const inside = unzipSync(bytes, { filter: ({ originalSize }) => originalSize <= MAX_CODE_BYTES });
    return Object.entries(inside).map(([path, content]) => [`${path} in ${name}`, content]);
  } catch {
    return [[name, bytes]];
  }
}

/** Refuses an assignment that would hand out a file that passes its checks, or that quotes a solution whole. */
export async function refuseSolutions(authored: Authored, grader: Grader): Promise<void> {
  const solutions = solutionsOf(authored, grader);
  const refuse = (what: string, why: string): never => {
    throw new GraderFault(
      "usage",
      `${what} ${why}, and students would be given it. Move the solution out of it.`,
    );
  };
  const refuseQuotes = (what: string, text: string): void => {
    const all = squeezed(text);
    if (solutions.some(({ lines }) => lines.length > 0 && lines.every((line) => all.includes(line))))
      refuse(what, "holds a solution");
  };
  const starters = STARTER_LANGUAGES.flatMap((language) => [...starterOf(authored, language).files]);
  const files = new Map(starters.map(([name, content]) => [name, Buffer.from(content)]));
  const refusePassing = async (what: string, entry: string, bytes: Uint8Array): Promise<void> => {
    const source = {
      kind: "memory",
      files: new Map<string, Uint8Array>(files).set(entry, bytes),
      entry,
    } as const;
    if ((await gradeSource(grader, source)).status === "passed") refuse(what, "passes every check");
  };

  for (const [name, content] of files) {
    if (content.length === 0) continue;
    if (formatByName(name) !== undefined) {
      await refusePassing(`The starter ${name}`, name, content);
      // A starter may be a solution with a fault to find, so only its comments are searched.
      const lines = codeText(memoryFiles(files), name).split("\n");
      refuseQuotes(`A comment in the starter ${name}`, lines.filter((it) => COMMENT_LINE.test(it)).join(""));
      continue;
    }
    for (const [place, bytes] of opened(name, content)) {
      const what = `The starter's file ${place}`;
      const text = decodeText(bytes) ?? Buffer.from(bytes).toString();
      refuseQuotes(what, text);
      // An old backup differs from today's solution, but has a line in common with it.
      const all = squeezed(text);
      const akin = solutions.filter(({ lines }) =>
        lines.some((line) => line.length > 8 && all.includes(line)),
      );
      for (const extension of new Set(akin.map((it) => it.extension)))
        await refusePassing(what, `${authored.assignment.stems[0]}${extension}`, bytes);
    }
  }
  for (const language of STARTER_LANGUAGES)
    refuseQuotes("The text of the rules", await rulesOf(authored, grader, language));
  // Every other text that a sealed assignment carries: its module, its data files and its cases.
  JSON.stringify(await authored.seal(), (key, value) => {
    if (typeof value === "string") refuseQuotes(`The assignment's "${key}"`, value);
    return key === "starters" ? undefined : value;
  });
}
