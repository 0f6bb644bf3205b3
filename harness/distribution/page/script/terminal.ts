// The Run panel. A sandbox cannot wait for the keyboard, so each line that is typed runs the code again from its start.
import { describeLocation } from "../../../model/report.ts";
import { inert, inertLine } from "../../../model/text.ts";
import { button, type Content, make, span } from "../../../reporters/html/dom.ts";
import type { Page } from "./checking.ts";
import type { Editor } from "./editor.ts";
import { part, say } from "./parts.ts";
import { type Ran, type RunRequest, runCode, wordsOf } from "./run.ts";
import type { Work } from "./work.ts";

export function connectTerminal({ activity, graderUntil }: Page, editor: Editor): void {
  const [args, call] = [part("args", HTMLInputElement), part("call", HTMLInputElement)];
  const [lines, terminal] = [part("lines", HTMLTextAreaElement), part("terminal")];

  async function run(work: Work, request: RunRequest): Promise<void> {
    const ran = await activity.run("Running", (signal) => runCode(graderUntil(signal), work, request));
    if (ran === undefined) return;
    const field = ran.ending
      ? undefined
      : lineField((line) => run(work, { ...request, input: [...request.input, line] }));
    const hadFocus = terminal.contains(document.activeElement);
    terminal.replaceChildren(make("pre", {}, asText(ran.dialogue), field), ...aftermath(ran, work, editor));
    terminal.hidden = false;
    terminal.scrollTop = terminal.scrollHeight;
    say(field ? "Your code waits for a line of input." : `Ran at ${new Date().toLocaleTimeString()}.`);
    if (!part("run").contains(document.activeElement) && !hadFocus) return;
    terminal.scrollIntoView({ block: "nearest" });
    (field ?? (hadFocus ? terminal : undefined))?.focus();
  }

  // A form would not do, since a course site's frame may forbid submitting one.
  function connect(field: HTMLInputElement, actionOf: () => RunRequest["action"] | undefined): void {
    const start = (): void => {
      const action = actionOf();
      if (action === undefined) return;
      const input = lines.value === "" ? [] : lines.value.replace(/\n$/, "").split("\n");
      terminal.hidden = true;
      void run(editor.work(), { action, input, seed: Math.floor(Math.random() * 2 ** 31) });
    };
    part(`run-${field.id}`).onclick = start;
    onEnter(field, start);
  }

  connect(args, () => ({ do: "main", args: wordsOf(args.value) }));
  connect(call, () => (call.value.trim() ? { do: "evaluate", statements: [call.value.trim()] } : undefined));
}

function onEnter(field: HTMLInputElement, action: () => void): void {
  field.onkeydown = ({ key, ctrlKey, metaKey, isComposing }) => {
    if (key === "Enter" && !(ctrlKey || metaKey || isComposing)) action();
  };
}

function lineField(onLine: (line: string) => void): HTMLInputElement {
  const field = make("input", {
    ariaLabel: "The next line of input",
    placeholder: "type, then Enter",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "send",
  });
  onEnter(field, () => onLine(field.value));
  return field;
}

function asText(printed: string): string {
  return printed.split("\t").map(inert).join("\t");
}

function aftermath({ stderr, written, ending }: Ran, work: Work, editor: Editor): HTMLElement[] {
  const files = Object.entries(written).map(([path, text]) =>
    text === null
      ? make("p", { className: "detail" }, `It deleted ${inertLine(path)}, for this run only.`)
      : make(
          "details",
          {},
          make("summary", {}, `It wrote ${inertLine(path)}`),
          make("pre", {}, asText(text)),
        ),
  );
  const { words = "", isFault, location } = ending ?? {};
  const link: Content =
    location &&
    button(
      "link",
      () => {
        editor.mark({ work, marks: [{ kind: "current", location }] });
        editor.reveal(work, location, true);
      },
      inertLine(describeLocation(location)),
    );
  return [
    make("pre", { className: "fault" }, asText(stderr)),
    ...files,
    make(
      "p",
      { className: "ending", hidden: !ending },
      span(isFault ? "fault" : "", inert(words)),
      " ",
      link,
    ),
  ];
}
