import type { Choice } from "./choice.ts";

const POLL_MS = 250;

/** Hands over the files of a choice: at once, and whenever a held one has changed. They reject if it cannot be read. */
export async function follow(
  choice: Choice,
  signal: AbortSignal,
  onFiles: (files: Promise<Map<string, File>>) => void,
): Promise<void> {
  let [given, seen]: (string | undefined)[] = [];
  while (!signal.aborted) {
    const files = choice.files();
    const stamp = await files.then(stampOf, () => "unreadable");
    // An editor saves in steps, so a change counts once it has stood still between two looks.
    if (!signal.aborted && (given === undefined || (stamp !== given && stamp === seen))) {
      given = stamp;
      onFiles(files);
    }
    if (!choice.isHeld) return;
    seen = stamp;
    await new Promise((resolve) => setTimeout(resolve, stamp === given ? POLL_MS : POLL_MS / 5));
  }
}

function stampOf(files: Map<string, File>): string {
  const stamps = [...files].map(([path, { size, lastModified }]) => `${path} ${size} ${lastModified}`);
  return stamps.sort().join("\n");
}
