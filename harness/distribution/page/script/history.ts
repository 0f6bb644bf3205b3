// The whole Work lives in the editor's state, so that one history undoes typing, opening and starting over alike.
import { history, invertedEffects, isolateHistory } from "@codemirror/commands";
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import type { Command } from "@codemirror/view";
import { edited, isSameWork, sheetOf, type Work, workOf } from "./work.ts";

const UNDO_STEPS = 5000;

export const setWork = StateEffect.define<Work>();

export const workField = StateField.define<Work>({
  create: () => workOf(new Map(), ""),
  update(work, { effects, docChanged, newDoc }) {
    const given = effects.findLast((effect) => effect.is(setWork))?.value;
    return given ?? (docChanged ? edited(work, newDoc.toString()) : work);
  },
});

export function workHistory(first: Work): Extension {
  return [
    workField.init(() => first),
    history({ minDepth: UNDO_STEPS }),
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setWork)) ? [setWork.of(startState.field(workField))] : [],
    ),
  ];
}

/** Puts other work in the editor, or another of its files. The cursor stays in a file that was only saved anew. */
export function replacement(state: EditorState, work: Work): TransactionSpec {
  const insert = state.toText(sheetOf(work).text ?? "");
  const isSameFile = work.open === state.field(workField).open;
  return {
    changes: { from: 0, to: state.doc.length, insert },
    selection: { anchor: isSameFile ? Math.min(state.selection.main.head, insert.length) : 0 },
    effects: setWork.of(work),
    annotations: isolateHistory.of("full"),
    scrollIntoView: false,
  };
}

/** Undo or redo, going on past the steps that only showed another file. */
export function untilChanged(step: Command): Command {
  return (view) => {
    const before = view.state.field(workField);
    while (step(view) && isSameWork(before, view.state.field(workField)));
    return true;
  };
}
