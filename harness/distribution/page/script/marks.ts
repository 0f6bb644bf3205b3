// What the editor draws on the code: the lines at fault, the step of a trace, and a notebook's cells.
import {
  type EditorState,
  type Extension,
  type Line,
  type Range,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers, WidgetType } from "@codemirror/view";
import { remembered } from "../../../model/remembered.ts";
import type { Location } from "../../../model/report.ts";
import { inertLine } from "../../../model/text.ts";
import { make } from "../../../reporters/html/dom.ts";
import { cellStarts } from "./cells.ts";
import { setWork, workField } from "./history.ts";
import { sheetOf, type Work } from "./work.ts";

export interface Mark {
  location: Location;
  kind: "marked" | "current";
  note?: string;
}

/** Marks, with the work whose lines they count. */
export interface Marks {
  work: Work;
  marks: Mark[];
}

export const setMarks = StateEffect.define<Marks>();

/** Where a line of the checked work is now, though lines may have been added or removed since. */
export function lineNow(state: EditorState, work: Work, { file, cell, line }: Location): Line | undefined {
  const { open } = state.field(workField);
  if (inertLine(open) !== file) return undefined;
  const then = sheetOf(work, open).text?.split("\n") ?? [];
  const number = line + (cell === undefined ? 0 : (cellStarts(then)[cell - 1] ?? 0));
  const { doc } = state;
  // The edit lay below it, or above it, or on both sides.
  const guesses = doc.lines === then.length ? [number] : [number, number + doc.lines - then.length];
  for (let step = 1; step < doc.lines; step++) guesses.push(number + step, number - step);
  const found = guesses.find((it) => it >= 1 && it <= doc.lines && doc.line(it).text === then[number - 1]);
  return doc.line(found ?? Math.max(1, Math.min(number, doc.lines)));
}

class Note extends WidgetType {
  readonly mark: Mark;

  constructor(mark: Mark) {
    super();
    this.mark = mark;
  }

  toDOM(): HTMLElement {
    return make("div", { className: `note of-${this.mark.kind}` }, this.mark.note);
  }
}

function decorate(state: EditorState, { work, marks }: Marks): DecorationSet {
  const ranges = marks.flatMap((mark): Range<Decoration>[] => {
    const line = lineNow(state, work, mark.location);
    if (line === undefined) return [];
    const note = Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(line.to);
    return [Decoration.line({ class: mark.kind }).range(line.from), ...(mark.note ? [note] : [])];
  });
  return Decoration.set(ranges, true);
}

const marksField = StateField.define<{ shown?: Marks; decorations: DecorationSet }>({
  create: () => ({ decorations: Decoration.none }),
  update({ shown, decorations }, { effects, changes, state }) {
    const given = effects.findLast((effect) => effect.is(setMarks))?.value;
    if (given === undefined && !effects.some((effect) => effect.is(setWork)))
      return { shown, decorations: decorations.map(changes) };
    const marks = given ?? shown;
    const isOwn = marks !== undefined && marks.work.files === state.field(workField).files;
    return { shown: marks, decorations: isOwn ? decorate(state, marks) : Decoration.none };
  },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

const startsIn = remembered((doc: Text) => cellStarts(doc.toJSON()));

function cellStartsOf(state: EditorState): number[] {
  return sheetOf(state.field(workField)).isNotebook ? startsIn(state.doc) : [];
}

/** In a notebook, lines are counted within their cell, as a report counts them. */
function formatNumber(line: number, state: EditorState): string {
  const start = line > state.doc.lines ? 0 : (cellStartsOf(state).findLast((it) => it <= line) ?? 0);
  return line === start ? "" : String(line - start);
}

const cellHeadings = EditorView.decorations.compute([workField], (state) =>
  Decoration.set(
    cellStartsOf(state).flatMap((start, index) => {
      const heading = Decoration.line({ class: "cell", attributes: { "data-cell": `cell ${index + 1}` } });
      return start === 0 ? [] : heading.range(state.doc.line(start).from);
    }),
  ),
);

export const marking: Extension = [marksField, cellHeadings, lineNumbers({ formatNumber })];
