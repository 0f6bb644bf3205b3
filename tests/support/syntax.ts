// The trees of a few files, from the real runtimes. The first file is the entry.
import { parseSubject } from "../../harness/execution/syntax.ts";
import { openGrader } from "../../harness/grader.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { formatByName } from "../../harness/source/language.ts";

export const setup = await openGrader(resolveSettings({ assignment: "lab02" }));

export function parse(texts: Record<string, string>, python?: string) {
  const [entry] = Object.keys(texts);
  const files = new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
  const subject = { source: { kind: "memory", files }, entry, format: formatByName(entry) };
  const settings = { ...setup.settings, python };
  return parseSubject({ ...setup, settings }, { ...subject, assignment: setup.assignments[0] });
}

export function notebookOf(...cells: string[]): string {
  return JSON.stringify({ cells: cells.map((source) => ({ cell_type: "code", source })) });
}
