// The part of the page that shows before any script has run.
import type { Assignment } from "../../model/assignment.ts";
import { escapeMarkup } from "../../model/text.ts";
import { type PageLanguage, TITLES } from "./data.ts";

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

const RUN_PANEL = `<div class="fields">
<label for="call">One call, or any expression</label>
<input id="call" ${AS_TYPED}>
${button("run-call", "Run call")}
<label for="args">Your program, with these arguments if it takes any</label>
<input id="args" ${AS_TYPED}>
${button("run-args", "Run program")}
<label for="lines">Lines of input. You can also type them when your code asks.</label>
<textarea id="lines" rows="2" wrap="off" ${AS_TYPED}></textarea>
</div>
<div id="terminal" role="log" aria-label="What it printed" tabindex="0" hidden></div>`;

/** `task` is HTML. */
export function mainMarkup({ title }: Assignment, language: PageLanguage, task: string): string {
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
${panel("run", RUN_PANEL)}
</section>`;
}
