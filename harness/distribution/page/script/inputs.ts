// The page's controls for handing in work.
import { type Choice, type DiskHandle, fromDrop, fromFiles, fromHandles } from "./choice.ts";
import { part } from "./parts.ts";

/** The pickers that keep hold of what is picked. Only Chromium has them. */
interface Pickers {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<DiskHandle[]>;
  showDirectoryPicker?(): Promise<DiskHandle>;
}

/** Calls `onChoice` whenever the student picks, drops or pastes files. */
export function listenForFiles(onChoice: (choice: Choice) => void): void {
  const offer = (choice: Choice | undefined): void => choice && onChoice(choice);
  const pickers = window as Pickers;
  connectPicker("files", () => pickers.showOpenFilePicker?.({ multiple: true }), offer);
  connectPicker("folder", () => pickers.showDirectoryPicker?.().then((folder) => [folder]), offer);
  connectDrop(offer);
  connectPaste(offer);
}

type Offer = (choice: Choice | undefined) => void;

function connectPicker(id: string, pick: () => Promise<DiskHandle[]> | undefined, offer: Offer): void {
  const input = part(id, HTMLInputElement);
  input.onchange = () => {
    offer(fromFiles([...(input.files ?? [])]));
    // Otherwise choosing the same file again, after a fix, would do nothing.
    input.value = "";
  };
  part(`pick-${id}`).onclick = async () => {
    try {
      const handles = await pick();
      if (handles === undefined) input.click();
      else offer(fromHandles(handles));
    } catch (error) {
      // A page inside a course site's frame may not use the pickers.
      if (!(error instanceof DOMException && error.name === "AbortError")) input.click();
    }
  };
}

function connectDrop(offer: Offer): void {
  const show = (isOver: boolean): boolean => document.body.classList.toggle("dragging", isOver);
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") === true;
  document.ondragover = (event) => {
    if (show(hasFiles(event))) event.preventDefault();
  };
  document.ondragleave = () => show(false);
  document.ondrop = (event) => {
    show(false);
    if (event.dataTransfer === null || !hasFiles(event)) return;
    event.preventDefault();
    void fromDrop(event.dataTransfer).then(offer);
  };
}

function connectPaste(offer: Offer): void {
  const onPaste = (event: ClipboardEvent): void => {
    const files = [...(event.clipboardData?.files ?? [])];
    // A word processor puts a picture of the text beside it.
    const isText =
      files.every(({ type }) => type.startsWith("image/")) && event.clipboardData?.getData("text/plain");
    if (files.length === 0 || isText) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    offer(fromFiles(files));
  };
  document.addEventListener("paste", onPaste, { capture: true });
}

/** `onText` returns whether it has dealt with pasted text. If not, the editor takes it as any editor would. */
export function listenForText(onText: (text: string, isInEditor: boolean) => boolean): void {
  const onPaste = (event: ClipboardEvent): void => {
    const { target, clipboardData } = event;
    const text = clipboardData?.getData("text/plain") ?? "";
    if (isField(target) || text.trim() === "") return;
    // A browser aims a paste at the selection, which can stay in the editor after the focus has left it.
    if (!onText(text, part("editor").contains(document.activeElement))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("paste", onPaste, { capture: true });
}

/** Keys that work anywhere on the page, with Ctrl or Cmd. The editor and the fields each undo for themselves. */
export function listenForKeys(actions: Record<string, () => void>): void {
  document.onkeydown = (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const isShortcut = (ctrlKey || metaKey) && !altKey && !shiftKey && !event.defaultPrevented;
    const action = isShortcut && !(key === "z" && isField(target)) ? actions[key] : undefined;
    if (action === undefined) return;
    event.preventDefault();
    action();
  };
}

function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}
