// What the instructor has decided and not yet run, kept in the browser.
import type { Override } from "../../results.ts";
import { REVIEW_KINDS } from "../../review/kinds.ts";
import type { Overview, StudentRow } from "../data.ts";

const SCHEMA = "nimgrade/decisions/1";

/** To let the held score go out, to set another, or to take back the override that is in force. */
export type Ruling =
  { action: "accept"; score: number } | ({ action: "set" } & Override) | { action: "undo" };

export type Decision = Ruling & {
  student: string;
  /** The student's `basis` when this was decided. The decision holds only while that is the same. */
  basis: string;
};

export interface Decisions {
  of(row: StudentRow): Decision | undefined;
  /** Those that hold, and those that do not since the student's work or score has changed. */
  all(): { pending: Decision[]; stale: Decision[] };
  decide(row: StudentRow, ruling: Ruling): void;
  forget(students: string[]): void;
  /** False once the browser has refused to keep them. */
  areKept(): boolean;
  /** The listener is told whose decision changed, or nothing if another tab changed some. */
  watch(listener: (students?: string[]) => void): void;
}

export function openDecisions({ title, rows }: Overview): Decisions {
  // Each class has its own output folder, and a browser may give all files on a disk one store.
  const key = `${SCHEMA} ${title} ${location.pathname}`;
  const rowOf = new Map(rows.map((row) => [row.student, row]));
  const listeners: Parameters<Decisions["watch"]>[0][] = [];
  const holds = ({ student, basis }: Decision): boolean => rowOf.get(student)?.basis === basis;
  const isInForce = (decision: Decision): boolean => isApplied(decision, rowOf.get(decision.student));
  let decided = new Map<string, Decision>();
  let areKept = true;

  function load(): void {
    try {
      decided = new Map(unpack(localStorage.getItem(key)).map((it) => [it.student, it]));
    } catch {
      areKept = false;
    }
  }

  function change(students: string[], decision?: Decision): void {
    for (const student of students) decided.delete(student);
    if (decision !== undefined && !isInForce(decision)) decided.set(decision.student, decision);
    try {
      localStorage.setItem(key, JSON.stringify({ schema: SCHEMA, decisions: [...decided.values()] }));
    } catch {
      areKept = false;
    }
    for (const listener of listeners) listener(students);
  }

  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    load();
    for (const listener of listeners) listener();
  });
  load();
  // A decision that a run has applied is done with. Kept, it would come back if that override were removed.
  change([...decided.values()].filter(isInForce).map(({ student }) => student));
  return {
    of({ student }) {
      const decision = decided.get(student);
      return decision && holds(decision) ? decision : undefined;
    },
    all: () => ({
      pending: [...decided.values()].filter(holds),
      stale: [...decided.values()].filter((it) => !holds(it)),
    }),
    decide: ({ student, basis }, ruling) => change([student], { student, basis, ...ruling }),
    forget: (students) => change(students),
    areKept: () => areKept,
    watch: (listener) => listeners.push(listener),
  };
}

function isApplied(ruling: Ruling, row: StudentRow | undefined): boolean {
  if (row === undefined) return false;
  if (ruling.action === "undo") return row.override === undefined;
  if (ruling.action === "accept") return row.score === ruling.score && !isAcceptable(row);
  const { score, reason, feedback = "" } = row.override ?? {};
  return score === ruling.score && reason === ruling.reason && feedback === (ruling.feedback ?? "");
}

/** Whether there is a held score that accepting it would let go. */
export function isAcceptable({ score, held, override }: StudentRow): boolean {
  return score !== null && !override && held.some((kind) => !REVIEW_KINDS[kind].outlastsOverride);
}

/** Leaves out whatever is damaged. */
function unpack(text: string | null): Decision[] {
  try {
    const { schema, decisions } = JSON.parse(text ?? "");
    return schema === SCHEMA ? decisions.filter(isDecision) : [];
  } catch {
    return [];
  }
}

function isDecision(stored: Record<string, unknown> | null): boolean {
  const { student, basis, action, score, reason, feedback = "" } = stored ?? {};
  const texts = [student, basis, ...(action === "set" ? [reason, feedback] : [])];
  const isRuling =
    action === "undo" || ((action === "accept" || action === "set") && typeof score === "number");
  return isRuling && texts.every((text) => typeof text === "string");
}

export function describeRuling(ruling: Ruling, points: number): string {
  if (ruling.action === "undo") return "override removed";
  return `${ruling.action === "set" ? "set to" : "accepted"} ${ruling.score}/${points}`;
}
