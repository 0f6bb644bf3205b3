import { escapeMarkup, inertLine } from "nimgrade";
import { findingsOf } from "../findings.ts";
import { GRAPH_SCHEMA, type Learning, type Lesson, lessonsOf } from "../learning.ts";
import { drawGraphs } from "./drawing.ts";
import { describeLesson } from "./words.ts";

/** The game that the handout shows. */
const SAMPLE_PATH = ["p1-10", "p2-8", "p1-7", "p2-6", "p1-4", "p2-3", "p1-1", "p2-0"];

/** A page that needs no other file. `entry` and `seed` say where its games came from; `built` reads a file of the build. */
export function renderPage(
  learning: Learning,
  entry: string,
  seed: number,
  built: (name: string) => string,
): string {
  const steps = SAMPLE_PATH.map((id) => `<li><button type="button" data-step="${id}">${id}</button></li>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="${GRAPH_SCHEMA}">
<title>What random games taught about Nim</title>
<style>${built("learned.css")}</style>
</head>
<body>
<h1>What random games taught about Nim</h1>
<p>${findingsOf(learning).join(" ")}</p>
<p class="quiet">Played by ${escapeMarkup(inertLine(entry))} with seed ${seed}. Every move that a game's winner made scores 1.</p>
<div id="board">
<figure>${drawGraphs(learning)}</figure>
<section id="sample" aria-label="The handout's sample game">
<button type="button" id="trace" aria-pressed="false">Trace the handout's sample game</button>
<ol>${steps.join("")}</ol>
<p id="story" aria-live="polite"></p>
</section>
</div>
<p class="legend">
<span class="key learned">Best-scored move</span>
<span class="key other">Other move</span>
<span class="key traced">The sample game</span>
<span class="key lost">No sure win: the opponent can force one</span>
<span>A wider arrow has a higher score.</span>
</p>
<h2>Scores</h2>
<div class="scrolls"><table>
<thead><tr><th>State</th><th>Taking 1</th><th>Taking 2</th><th>Learned</th><th>Optimal</th></tr></thead>
<tbody>
${lessonsOf(learning).map(tableRow).join("\n")}
</tbody>
</table></div>
<script>${built("learned.js")}</script>
</body>
</html>
`;
}

function tableRow(lesson: Lesson): string {
  const { learned, optimal, grade } = describeLesson(lesson);
  const scores = [1, 2].map(
    (count) => lesson.moves.find(({ takes }) => takes === count)?.score.toLocaleString("en-US") ?? "–",
  );
  const cells = scores.map((score) => `<td>${score}</td>`).join("");
  return `<tr class="${grade}"><th scope="row">${lesson.position.id}</th>${cells}<td class="learned">${learned}</td><td>${optimal}</td></tr>`;
}
