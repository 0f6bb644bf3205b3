import type { Choice } from "./choice.ts";

const POLL_MS = 250;

/** `files` rejects if the choice cannot be read. `isStale` tells that the student has since chosen something else. */
export type CheckChoice = (
  choice: Choice,
  files: Promise<Map<string, File>>,
  isStale: () => boolean,
) => Promise<void>;

/**
 * Returns a function that takes a choice and checks it: at once, and again whenever a held one has changed.
 * Checks run one at a time, and of the choices that wait only the newest is kept.
 */
export function follower(check: CheckChoice): (choice: Choice) => void {
  let newest: Choice | undefined;
  let turn = Promise.resolve();

  async function follow(choice: Choice): Promise<void> {
    const isStale = (): boolean => choice !== newest;
    let [checked, seen]: (string | undefined)[] = [];
    while (!isStale()) {
      const files = choice.files();
      const stamp = await files.then(stampOf, () => "unreadable");
      // An editor saves in steps, so a change counts once it has stood still between two looks.
      if (checked === undefined || (stamp !== checked && stamp === seen)) {
        checked = stamp;
        turn = turn.then(() => (isStale() ? undefined : check(choice, files, isStale)));
        await turn;
      }
      if (!choice.isHeld) return;
      seen = stamp;
      await new Promise((resolve) => setTimeout(resolve, stamp === checked ? POLL_MS : POLL_MS / 5));
    }
  }

  return (choice) => {
    newest = choice;
    void follow(choice);
  };
}

function stampOf(files: Map<string, File>): string {
  const stamps = [...files].map(([path, { size, lastModified }]) => `${path} ${size} ${lastModified}`);
  return stamps.sort().join("\n");
}
