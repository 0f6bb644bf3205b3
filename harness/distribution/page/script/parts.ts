// The page's fixed markup.
import { make } from "../../../reporters/html/dom.ts";

/** An element of it. */
export function part(id: string): HTMLElement;
export function part<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function part(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

/** Says what the page is doing, with a progress bar while the student has to wait. */
export function say(status: string, isBusy = false): void {
  part("status").textContent = status;
  part("progress").hidden = !isBusy;
}

/** `disabled` would drop the keyboard's focus. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).ariaDisabled = String(!isEnabled);
}

export function download(name: string, content: string | Uint8Array): void {
  // A browser adds an extension to the name of a file whose type it knows.
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  make("a", { href: URL.createObjectURL(blob), download: name }).click();
}

const PANELS = ["task", "result", "run"] as const;
type Panel = (typeof PANELS)[number];

export function showPanel(shown: Panel): void {
  const hadFocus = PANELS.some((id) => id !== shown && part(id).contains(document.activeElement));
  for (const id of PANELS) {
    part(id).hidden = id !== shown;
    Object.assign(part(`${id}-tab`), { ariaSelected: String(id === shown), tabIndex: id === shown ? 0 : -1 });
  }
  if (hadFocus) part(`${shown}-tab`).focus({ preventScroll: true });
}

export function connectTabs(): void {
  for (const [index, id] of PANELS.entries()) {
    part(`${id}-tab`).onclick = () => showPanel(id);
    part(`${id}-tab`).onkeydown = ({ key }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = move && PANELS.at((index + move) % PANELS.length);
      if (!next) return;
      showPanel(next);
      part(`${next}-tab`).focus();
    };
  }
  showPanel("task");
}
