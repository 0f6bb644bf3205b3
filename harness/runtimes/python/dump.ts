// Reads the list of `ast` nodes that the driver's syntax.py writes.
import type { Span } from "../syntax.ts";

export interface Dump {
  file: string;
  cell?: number;
  /** What was parsed. It has the lines of the student's text, but a magic in one has become Python. */
  text: string;
  /** Each node's class, its plain fields, and the places in this list of its children. The root is first. */
  nodes: [string, Record<string, unknown>, Record<string, (number | null)[]>][];
}

export interface Raw {
  is: string;
  fields: Record<string, unknown>;
  children: Record<string, (Raw | undefined)[]>;
  parent?: Raw;
  span?: Span;
}

export function all(raw: Raw | undefined, field: string): Raw[] {
  return raw?.children[field]?.filter((it) => it !== undefined) ?? [];
}

export function word({ fields }: Raw, field: string): string | undefined {
  return typeof fields[field] === "string" ? fields[field] : undefined;
}

/** The root. Every span points into `text`. */
export function readDump(dump: Dump, text: string): Raw | undefined {
  const offsetAt = offsetsOf(dump.text, text);
  const raws = dump.nodes.map(([is, fields]): Raw => {
    if (typeof fields.lineno !== "number") return { is, fields, children: {} };
    const start = offsetAt(fields.lineno, Number(fields.col_offset));
    const end = Math.max(start, offsetAt(Number(fields.end_lineno), Number(fields.end_col_offset)));
    return { is, fields, children: {}, span: { line: fields.lineno, start, end } };
  });
  for (const [index, raw] of raws.entries()) {
    for (const [field, places] of Object.entries(dump.nodes[index]?.[2] ?? {})) {
      raw.children[field] = places.map((place) => raws[place ?? -1]);
      for (const child of all(raw, field)) child.parent = raw;
    }
  }
  return raws[0];
}

/** Python counts a column in UTF-8 bytes of the text that it parsed. */
function offsetsOf(parsed: string, typed: string): (line: number, column: number) => number {
  const linesOf = (text: string): RegExpExecArray[] => [...text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)];
  const [parsedLines, typedLines] = [linesOf(parsed), linesOf(typed)];
  const offsetsIn = (index: number): number[] => {
    const [from, to] = [parsedLines[index]?.[1] ?? "", typedLines[index]?.[1] ?? ""];
    const lineStart = typedLines[index]?.index ?? typed.length;
    // What Jupyter takes off a line, it takes from the start.
    let sameEnd = 0;
    while (sameEnd < from.length && from.at(-1 - sameEnd) === to.at(-1 - sameEnd)) sameEnd++;
    const offsets: number[] = [];
    let at = 0;
    for (const character of `${from} `) {
      const column = from.length - at <= sameEnd ? at + to.length - from.length : Math.min(at, to.length);
      const code = character.codePointAt(0) ?? 0;
      for (const least of [0, 0x80, 0x800, 0x10000]) if (code >= least) offsets.push(lineStart + column);
      at += character.length;
    }
    return offsets;
  };
  const known: number[][] = [];
  return (line, column) => {
    known[line] ??= offsetsIn(line - 1);
    return known[line][column] ?? known[line].at(-1) ?? 0;
  };
}
