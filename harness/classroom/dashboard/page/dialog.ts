// The one dialog of the page, and the clicks that must not close it.
import { button, type Content, make } from "../../../reporters/html/dom.ts";
import { closeDialog, type View, watchView } from "./view.ts";

/** What a dialog shows. */
export interface Sheet {
  title: string;
  beside: Content[];
  body: HTMLElement;
  onShown?(): void;
}

let shown: HTMLDialogElement | undefined;

/** Keeps the dialog open on what the view names, if there is such a thing. */
export function followDialogs(sheetOf: (view: View) => Promise<Sheet | undefined>): void {
  let latest: View;
  watchView(["student", "copies"], async (view) => {
    latest = view;
    // Closing gives the focus back to where it was.
    shown?.close();
    shown?.remove();
    shown = undefined;
    const sheet = await sheetOf(view);
    if (view !== latest) return;
    if (sheet !== undefined) showDialog(sheet);
    else if (view.student || view.copies) closeDialog();
  });
}

function showDialog({ title, beside, body, onShown }: Sheet): void {
  const contents = make("div", { className: "contents", tabIndex: -1 }, body);
  const close = button("plain close", closeDialog, "Close");
  const dialog = make(
    "dialog",
    { ariaLabel: title, oncancel: closeDialog },
    make("header", {}, make("h2", {}, title), make("p", {}, ...beside), close),
    contents,
  );
  /** Keys scroll what has the focus. Where the rest fits the window, what scrolls is the source. */
  const focusScroller = (): void => {
    const source =
      contents.scrollHeight <= contents.clientHeight && contents.querySelector<HTMLElement>(".source");
    (source || contents).focus({ preventScroll: true });
  };
  dialog.onfocus = focusScroller;

  // A drag that begins or ends inside is a click on the dialog too, just as one on its backdrop is.
  let isOutside = false;
  dialog.onpointerdown = ({ target }) => {
    isOutside = target === dialog;
  };
  dialog.onpointerup = ({ target }) => {
    isOutside &&= target === dialog;
  };
  dialog.onclick = ({ target }) => target === dialog && isOutside && closeDialog();

  shown = dialog;
  document.body.append(dialog);
  dialog.showModal();
  // Firefox would restore how far the last dialog was scrolled.
  contents.scrollTo(0, 0);
  focusScroller();
  onShown?.();
}

/** The second half of a double click must not land on whatever the first half put under the pointer. */
export function ignoreStrayClicks(): void {
  let first: EventTarget | null = null;
  const guard = (event: MouseEvent): void => {
    const target =
      event.target instanceof Element ? (event.target.closest("button, label") ?? event.target) : null;
    if (event.detail <= 1) first = target;
    if (target === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, { capture: true });
}
