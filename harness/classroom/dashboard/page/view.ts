// What the reader is looking at. It lives in the address, so that a reload keeps it and Back closes a dialog.

const KEYS = ["filter", "search", "sort", "student", "copies"] as const;

/** `student` and `copies` open a dialog, and each holds a student's id. An empty text is nothing. */
export type View = Record<(typeof KEYS)[number], string>;

const NO_DIALOG = { student: "", copies: "" };
/** Marks an entry of the history that opening a dialog added. */
const ADDED = "dialog";

const listeners: ((view: View) => void)[] = [];
let view = fromAddress();
/** Going back takes a moment, and until then the address is that of the closed dialog. */
let isGoingBack = false;

/** Calls the listener at once, and whenever one of these parts of the view has changed. */
export function watchView(keys: (keyof View)[], listener: (view: View) => void): void {
  let seen: View | undefined;
  const tell = (now: View): void => {
    if (keys.every((key) => seen?.[key] === now[key])) return;
    seen = now;
    listener(now);
  };
  listeners.push(tell);
  tell(view);
}

export function changeView(change: Partial<View>): void {
  show({ ...view, ...change });
  if (!isGoingBack) record();
}

export function openDialog(which: Partial<typeof NO_DIALOG>): void {
  changeView({ ...NO_DIALOG, ...which });
}

export function closeDialog(): void {
  openDialog({});
}

function show(next: View): void {
  view = next;
  for (const listener of listeners) listener(view);
}

function record(): void {
  const address = `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value !== ""))}`;
  if (history.state === ADDED && !hasDialog(view)) {
    isGoingBack = true;
    history.back();
  } else if (hasDialog(view) && !hasDialog(fromAddress())) history.pushState(ADDED, "", address);
  else history.replaceState(history.state, "", address);
}

function fromAddress(): View {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) ?? ""])) as View;
}

function hasDialog({ student, copies }: View): boolean {
  return student !== "" || copies !== "";
}

addEventListener("popstate", () => {
  if (!isGoingBack) return show(fromAddress());
  isGoingBack = false;
  record();
});
