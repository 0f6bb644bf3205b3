// When V8 optimises an engine. Its flags hold for the whole process, so they are left alone in a caller's.
import { setFlagsFromString } from "node:v8";

let isOwnProcess = false;

/** Said by a program of ours, and never by the API. Each thread says it for itself. */
export function ownProcess(): void {
  isOwnProcess = true;
}

/** Inlining doubles V8's work of optimising our own code, which a class of any size never earns back. */
export function optimiseCheaply(): void {
  if (isOwnProcess) setFlagsFromString("--no-turbo-inlining");
}

/** V8 optimises a function once its loops have used up this budget. Only speed depends on it. */
export function setTieringBudget(budget: number): void {
  if (isOwnProcess) setFlagsFromString(`--wasm-tiering-budget=${budget}`);
}
