// Traces the sample game on the graph, whole or up to the state that is chosen.
import "./learned.css";
import { parseState } from "../state.ts";

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
const steps = all("[data-step]");
const path = steps.map((step) => step.dataset.step ?? "");
const toggle = document.getElementById("trace");
let shown = 0;

function storyOf(traced: string[]): string {
  const [now, before] = [parseState(traced.at(-1)), parseState(traced.at(-2))];
  if (now === undefined) return "Or choose a state, to follow the game move by move.";
  if (before === undefined) return `Player ${now.player} starts, with ${now.marks} marks on the table.`;
  const result = now.marks === 0 ? "and wins with the last mark" : `and leaves ${now.marks}`;
  return `Move ${traced.length - 1}: Player ${before.player} takes ${before.marks - now.marks}, ${result}.`;
}

function trace(length: number): void {
  shown = length;
  const traced = path.slice(0, length);
  for (const state of all("[data-state]"))
    state.classList.toggle("traced", traced.includes(state.dataset.state ?? ""));
  for (const move of all("[data-from]")) {
    const { from, to } = move.dataset;
    move.classList.toggle(
      "traced",
      traced.some((id, step) => id === from && traced[step + 1] === to),
    );
  }
  for (const [index, step] of steps.entries()) step.setAttribute("aria-pressed", String(index < length));
  toggle?.setAttribute("aria-pressed", String(length > 0));
  document.body.classList.toggle("tracing", length > 0);
  document.getElementById("story")?.replaceChildren(storyOf(traced));
}

toggle?.addEventListener("click", () => trace(shown === 0 ? path.length : 0));
for (const [index, step] of steps.entries()) step.addEventListener("click", () => trace(index + 1));
trace(0);
