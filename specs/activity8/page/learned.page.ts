// Traces the sample game on the graph, and tells about the state that is chosen.
import "./learned.css";
import { parseState } from "../state.ts";

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
const steps = all("[data-step]");
const path = steps.map((step) => step.dataset.step ?? "");
const toggle = document.getElementById("trace");

type Test = (from: string, to: string) => boolean;

function highlight(states: string[], isShown: Test, story: string): void {
  for (const state of all("[data-state]"))
    state.classList.toggle("traced", states.includes(state.dataset.state ?? ""));
  for (const move of all("[data-from]"))
    move.classList.toggle("traced", isShown(move.dataset.from ?? "", move.dataset.to ?? ""));
  document.body.classList.toggle("tracing", states.length > 0);
  document.getElementById("story")?.replaceChildren(story);
}

function storyOf(traced: string[]): string {
  const [now, before] = [parseState(traced.at(-1)), parseState(traced.at(-2))];
  if (now === undefined)
    return "Choose a step, to follow the game move by move, or a state in the graph, to see its moves.";
  if (before === undefined) return `Player ${now.player} starts, with ${now.marks} marks on the table.`;
  const result = now.marks === 0 ? "and wins with the last mark" : `and leaves ${now.marks}`;
  return `Move ${traced.length - 1}: Player ${before.player} takes ${before.marks - now.marks}, ${result}.`;
}

/** Shows the first `length` states of the sample game. */
function trace(length: number): void {
  const traced = path.slice(0, length);
  const isTraced: Test = (from, to) => traced.some((id, step) => id === from && traced[step + 1] === to);
  highlight(traced, isTraced, storyOf(traced));
  for (const [index, step] of steps.entries()) step.ariaPressed = String(index < length);
  toggle?.setAttribute("aria-pressed", String(length > 0));
  if (length > 0) document.getElementById("board")?.scrollIntoView({ block: "nearest" });
}

function explain({ dataset: { state = "", about = "" } }: HTMLElement): void {
  trace(0);
  highlight([state], (from) => from === state, about);
  document.getElementById("story")?.scrollIntoView({ block: "nearest" });
}

toggle?.addEventListener("click", () => trace(toggle.ariaPressed === "true" ? 0 : path.length));
for (const [index, step] of steps.entries()) step.addEventListener("click", () => trace(index + 1));
for (const state of all("[data-state]")) {
  state.addEventListener("click", () => explain(state));
  state.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    explain(state);
  });
}
trace(0);
