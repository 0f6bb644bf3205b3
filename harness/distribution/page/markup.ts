// The part of the page that shows before any script has run.
import type { Assignment } from "../../model/assignment.ts";
import { escapeMarkup } from "../../model/text.ts";
import { EXTENSIONS, type PageLanguage, TITLES } from "./data.ts";

export function mainMarkup({ title, stems, notebook }: Assignment, language: PageLanguage): string {
  const file = language === "python" && notebook ? `${notebook}.ipynb` : stems[0] + EXTENSIONS[language];
  return `<header>
<p class="eyebrow">Self-check · ${TITLES[language]}</p>
<h1>${escapeMarkup(title)}</h1>
<p class="promise">Nothing is uploaded: your code stays in this browser. This is a self-check and not your grade, so hand in your work as usual.</p>
</header>
<section id="work" class="panel" aria-label="Your work">
<div>
<h2>Drop <code>${escapeMarkup(file)}</code> here</h2>
<p class="detail">Your whole folder, or a zip of it, works too.</p>
</div>
<div class="ways">
<button type="button" class="plain primary" id="pick-files">Choose a file</button>
<button type="button" class="plain" id="pick-folder">Choose a folder</button>
<button type="button" class="plain" id="show-paste" aria-expanded="false" aria-controls="paste">Paste code</button>
</div>
<input type="file" id="files" multiple hidden>
<input type="file" id="folder" webkitdirectory hidden>
<div id="paste" hidden>
<label for="code">Your code</label>
<textarea id="code" rows="12" wrap="off" spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off"></textarea>
<button type="button" class="plain primary" id="check-pasted">Check this code</button>
</div>
</section>
<div id="activity" class="activity">
<progress id="progress" aria-labelledby="status"></progress>
<p id="status" role="status">Loading the checker…</p>
</div>
<p id="stuck" class="panel">This page has not started. It needs JavaScript, which a course site's preview may block. Download the file, and open it in your browser.</p>
<section id="result" aria-label="Result"></section>`;
}
