// The part of the page that shows before any script has run.

import type { Assignment } from "../../model/assignment.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { clip, escapeMarkup } from "../../model/text.ts";
import { decodeText } from "../../source/decode.ts";
import { TITLES } from "./data.ts";

const MAX_SHOWN_CHARACTERS = 50_000;

function button(id: string, label: string, className = "plain"): string {
  return `<button type="button" class="${className}" id="${id}">${label}</button>`;
}

function tab(id: string, label: string): string {
  return `<button type="button" role="tab" id="${id}-tab" aria-controls="${id}">${label}</button>`;
}

function panel(id: string, html: string): string {
  const hidden = id === "task" ? "" : " hidden";
  return `<div role="tabpanel" id="${id}" aria-labelledby="${id}-tab" tabindex="0"${hidden}>${html}</div>`;
}

const AS_TYPED = 'spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off"';

function runPanel(isProgram: boolean): string {
  const field = (id: string, label: string, action: string): string =>
    `<label for="${id}">${label}</label><input id="${id}" ${AS_TYPED}>${button(`run-${id}`, action)}`;
  const call = field("call", "One call, or any expression", "Run call");
  const program = field("args", "Your program, with these arguments if it takes any", "Run program");
  return `<div class="fields">
${isProgram ? program + call : call + program}
<label for="lines">Lines of input. You can also type them when your code asks.</label>
<textarea id="lines" rows="2" wrap="off" ${AS_TYPED}></textarea>
</div>
<div id="terminal" role="log" aria-label="What it printed" tabindex="0" hidden></div>`;
}

/** The instructor's files are there to read, and are no part of the student's work. */
export function providedMarkup(files: [string, string | Uint8Array][]): string {
  const listings = files.map(([path, content]) => {
    const text = clip(decodeText(Buffer.from(content)) ?? "This is not a text file.", MAX_SHOWN_CHARACTERS);
    return `<details><summary>${escapeMarkup(path)}</summary><pre tabindex="0">\n${escapeMarkup(text)}</pre></details>`;
  });
  const heading = "<h2>Provided files</h2><p>These lie beside your code whenever it runs.</p>";
  return files.length === 0 ? "" : heading + listings.join("\n");
}

/** `task` is HTML. */
export function mainMarkup({ title, start }: Assignment, language: StarterLanguage, task: string): string {
  return `<header>
<p class="eyebrow">Self-check · ${TITLES[language]}</p>
<h1>${escapeMarkup(title)}</h1>
<p class="detail">Nothing is uploaded. This is a self-check and not your grade, so download your file and hand it in.</p>
</header>
<p id="stuck" class="panel">This page has not started. It needs JavaScript, which a course site's preview may block. Download the file, and open it in your browser.</p>
<section id="work" class="card" aria-label="Your work">
<div class="bar">
<h2 id="name"></h2>
<select id="paths" class="plain" aria-label="File to edit" hidden></select>
<div class="tools">
${button("undo", "Undo", "tool")}
${button("redo", "Redo", "tool")}
${button("pick-files", "Open file", "tool")}
${button("pick-folder", "Open folder", "tool")}
${button("start-over", "Start over", "tool")}
</div>
</div>
<input type="file" id="files" multiple hidden>
<input type="file" id="folder" webkitdirectory hidden>
<div id="editor"></div>
<div class="foot">
<p id="notice" class="detail" aria-live="polite"></p>
<p id="keys" class="detail">Ctrl+Enter checks. Tab indents, and Esc and then Tab leaves the editor.</p>
<div class="actions">
${button("check", "Check", "plain primary")}
${button("stop", "Stop")}
${button("download", "Download")}
${button("download-all", "Download all")}
</div>
<p id="kept" class="detail" aria-live="polite"></p>
</div>
</section>
<section id="side" class="card" aria-label="Task and results">
<div class="bar" role="tablist">${tab("task", "Task")}${tab("result", "Result")}${tab("run", "Run")}</div>
<div id="activity" class="detail">
<progress id="progress" aria-labelledby="status"></progress>
<p id="status" role="status">Loading the checker…</p>
</div>
${panel("task", task)}
${panel(
  "result",
  `<p id="outdated" class="caution" hidden>Out of date: your code has changed since this check.</p>
<div id="report"><p class="detail">Press Check, or drop your file on this page.</p></div>`,
)}
${panel("run", runPanel(start?.programInput !== undefined))}
</section>`;
}
