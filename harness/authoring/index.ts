// What an assignment imports from "nimgrade". docs/reference.md describes each part.

export { advise, calls, everyCall, story } from "../checks/calls/build.ts";
export type { Ask, Cases } from "../checks/calls/options.ts";
export { type Check, inFile } from "../checks/check.ts";
export { documented, header } from "../checks/documentation/build.ts";
export { graph, walks } from "../checks/graph/build.ts";
export type { Graph } from "../checks/graph/rule.ts";
export { program } from "../checks/program/build.ts";
export type { Random } from "../checks/random.ts";
export { restrict } from "../checks/restrict/build.ts";
export { snippet } from "../checks/snippet/build.ts";
export { tests } from "../checks/tests/build.ts";
export { float, tuple } from "../checks/values.ts";
export { matches } from "../compare/values.ts";
export type { Hint, Symptom, Witness } from "../model/hint.ts";
export type { Call } from "../model/plan.ts";
export { escapeMarkup, inertLine, plural } from "../model/text.ts";
export { isNothing, isTagged, type Value } from "../model/value.ts";
export type { Workbench } from "../model/workbench.ts";
export { defineAssignment, type Handout } from "./definition.ts";
export { general, hint } from "./hints.ts";
