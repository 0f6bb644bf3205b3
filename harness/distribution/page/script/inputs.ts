// The page's controls for handing in work.
import { type Choice, type DiskHandle, fromDrop, fromFiles, fromHandles } from "./choice.ts";
import { part } from "./parts.ts";

/** The pickers that keep hold of what is picked. Only Chromium has them. */
interface Pickers {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<DiskHandle[]>;
  showDirectoryPicker?(): Promise<DiskHandle>;
}

/** Calls `onChoice` whenever the student picks, drops or pastes something. `nameFor` names pasted code. */
export function listenForWork(
  nameFor: (code: string) => Promise<string>,
  onChoice: (choice: Choice) => void,
): void {
  const offer = (choice: Choice | undefined): void => choice && onChoice(choice);
  const pickers = window as Pickers;
  connectPicker("files", () => pickers.showOpenFilePicker?.({ multiple: true }), offer);
  connectPicker("folder", () => pickers.showDirectoryPicker?.().then((folder) => [folder]), offer);
  connectDrop(offer);
  connectPaste(async (code) => offer(fromFiles([new File([code], await nameFor(code))])), offer);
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

function connectPaste(onCode: (code: string) => void, offer: Offer): void {
  const [form, toggle, code] = [part("paste"), part("show-paste"), part("code", HTMLTextAreaElement)];
  const show = (isShown: boolean): void => {
    form.hidden = !isShown;
    toggle.ariaExpanded = String(isShown);
    if (isShown) code.focus();
  };
  toggle.onclick = () => show(form.hidden);
  part("check-pasted").onclick = () => (code.value.trim() === "" ? code.focus() : onCode(code.value));
  code.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) part("check-pasted").click();
  };
  document.addEventListener("paste", (event) => {
    if (event.target === code || event.clipboardData === null) return;
    const [files, text] = [[...event.clipboardData.files], event.clipboardData.getData("text/plain")];
    event.preventDefault();
    // A word processor puts a picture of the text beside it.
    if (files.some(({ type }) => !type.startsWith("image/"))) return offer(fromFiles(files));
    if (text.trim() === "") return;
    code.value = text;
    show(true);
    onCode(text);
  });
}
