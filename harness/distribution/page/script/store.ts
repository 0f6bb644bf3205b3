// Keeps the work in the browser, apart for each assignment and language.
import { DRAFT_FORMAT, type StoredWork } from "../data.ts";
import { fromStored, isSameWork, toStored, type Work } from "./work.ts";

export interface Kept {
  work: Work;
  /** The last work with typing in it that was replaced, so that Undo outlives a reload. */
  earlier?: Work;
}

export interface Store {
  load(): Kept;
  /** False if the browser will not keep it. */
  save(kept: Kept): boolean;
  /** Tells of work that the same page has saved in another tab. */
  listen(onSaved: (work: Work) => void): void;
}

/** The untouched starter is not stored, so that a page with a corrected one shows that. */
export function storeFor(assignment: string, language: string, starter: Work): Store {
  const key = `${DRAFT_FORMAT}:${assignment}:${language}`;
  const load: Store["load"] = () => {
    try {
      const { work, earlier }: Partial<Record<keyof Kept, StoredWork>> = JSON.parse(localStorage[key]);
      return { work: work ? fromStored(work) : starter, earlier: earlier && fromStored(earlier) };
    } catch {
      return { work: starter };
    }
  };
  const save: Store["save"] = ({ work, earlier }) => {
    const stored = {
      work: isSameWork(work, starter) ? undefined : toStored(work),
      earlier: earlier && toStored(earlier),
    };
    try {
      localStorage.setItem(key, JSON.stringify(stored));
      return true;
    } catch {
      // There may be room for the work alone.
      return earlier !== undefined && save({ work });
    }
  };
  return {
    load,
    save,
    listen: (onSaved) =>
      addEventListener("storage", (event) => {
        if (event.key === key && event.newValue !== null) onSaved(load().work);
      }),
  };
}
