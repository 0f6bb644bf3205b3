/** An element of the page's fixed markup. */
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
  part("result").ariaBusy = String(isBusy);
}
