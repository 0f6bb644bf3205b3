// Makes the steps of a Recording. In a traced job, the compiler has student code report to this:
// see `source/instrument.ts`. A step ends when the next one of its function begins, or when the function does.
import { MAX_STEPS, MAX_TOTAL_STEPS } from "../../../../model/trace.ts";
import { VALUE_LIMITS } from "../../../../model/value.ts";
import { encode } from "../encode.ts";
import { join, stringify } from "../primordials.ts";
import { stop } from "../problems.ts";
import { hasChanged, type Shadow, shadowOf } from "../shadow.ts";
import type { World } from "../world.ts";
import { describeChanges, encodeBriefly, type Noted, note, type Variables } from "./variables.ts";

/** One run of one of the student's functions, or of a file's top level. */
export interface Frame {
  /** Begins a step. The first `bound` of its variables are given a value by it. */
  at(line: number, variables?: Variables, bound?: number): void;
  /** Ends the current step as a test, and passes its outcome on. */
  took(of: "if" | "loop", outcome: boolean): boolean;
  /** A turn of a loop over items. */
  turn(line: number, variables: Variables, bound: number): void;
  /** Says that the current step is a `break`. */
  breaks(): void;
  /** Comes after a loop over items. */
  ranOut(line: number): void;
  returns(result: unknown): void;
  end(): void;
  leave(): void;
}

/** A step that has begun. */
interface Open {
  line: number;
  noted: Noted[];
  printed: string;
  changedArgument?: boolean;
  changedWatched?: boolean;
  isBreak?: boolean;
}

interface Run {
  file: string;
  depth: number;
  caller: Run | undefined;
  open: Open | undefined;
}

interface Tape {
  world: World;
  steps: string[];
  /** How many events are only to be counted, and how many have been. */
  skips: number;
  skipped: number;
  sinceWatched: number;
  isCut: boolean;
  current: Run | undefined;
  /** What has been printed, and belongs to no step yet. */
  printed: string;
  args: Shadow | undefined;
  watch: { read(): unknown; shadow: Shadow; encoded: string } | undefined;
}

/** `on` is false while the recorder looks at values itself, since that may run a getter of the student's. */
export const tracer = { on: false, enter };
let tape: Tape | undefined;

/** What `beginRecording` will record. Earlier calls or statements of the scenario only lead up to that. */
let prepared: { world: World; read: (() => unknown) | undefined; skips: number } | undefined;

export function prepareRecording(world: World, read: (() => unknown) | undefined, skips = 0): void {
  prepared = { world, read, skips };
}

/** Does nothing in a scenario that is not recorded. Changes to `args` are noted. */
export function beginRecording(args?: unknown[]): void {
  if (prepared === undefined) return;
  const { world, read, skips } = prepared;
  const value = read?.();
  const watch = read && { read, shadow: shadowOf(value, VALUE_LIMITS.parts), encoded: encode(value) };
  const started: Tape = {
    world,
    steps: [],
    skips,
    skipped: 0,
    sinceWatched: 0,
    isCut: false,
    current: undefined,
    printed: "",
    args: args && shadowOf(args, VALUE_LIMITS.parts),
    watch,
  };
  world.terminal.listen((text) => {
    if (tracer.on && started.skipped >= skips) started.printed += text;
  });
  world.host.pace();
  tape = started;
  tracer.on = true;
}

/** What runs from now on is not the student's doing. */
export function pauseRecording(): void {
  tracer.on = false;
}

/** The JSON of the Recording, without its observation. */
export function endRecording(): string {
  const ended = tape;
  tape = prepared = undefined;
  if (ended === undefined) return '{"steps":[]}';
  tracer.on = false;
  ended.world.terminal.listen(undefined);
  // Code that was stopped has left its steps open.
  for (let run = ended.current; run !== undefined && !isFull(ended); run = run.caller) close(ended, run, "");
  return `{"steps":[${join(ended.steps, ",")}],"isCut":${ended.isCut},"skipped":${ended.skipped}}`;
}

function isFull({ steps, sinceWatched }: Tape): boolean {
  return sinceWatched >= MAX_STEPS || steps.length >= MAX_TOTAL_STEPS;
}

/** Puts what has happened since the last look down to a step. */
function attribute(on: Tape, open: Open): void {
  const { args, watch } = on;
  open.printed += on.printed;
  on.printed = "";
  try {
    if (args !== undefined && hasChanged(args, args.root)) {
      open.changedArgument = true;
      on.args = shadowOf(args.root, VALUE_LIMITS.parts);
    }
    const value = watch?.read();
    if (watch === undefined || !hasChanged(watch.shadow, value)) return;
    const encoded = encode(value);
    open.changedWatched ||= encoded !== watch.encoded;
    watch.shadow = shadowOf(value, VALUE_LIMITS.parts);
    watch.encoded = encoded;
  } catch {
    // A value that cannot be read shows no change.
  }
}

/** Ends a run's open step. `more` holds further fields, each after a comma. */
function close(on: Tape, run: Run, more: string): void {
  const { open } = run;
  if (open === undefined) return;
  run.open = undefined;
  attribute(on, open);
  let fields = more + describeChanges(open.noted);
  if (open.printed !== "") fields += `,"printed":${stringify(open.printed)}`;
  if (open.changedArgument) fields += ',"changedArgument":true';
  if (open.changedWatched) fields += `,"watched":${on.watch?.encoded}`;
  on.sinceWatched = open.changedWatched ? 0 : on.sinceWatched + 1;
  on.steps[on.steps.length] = `{"file":${run.file},"line":${open.line},"depth":${run.depth}${fields}}`;
}

/** Does the recorder's own work, unless the frame is left over from another recording. */
function recording(on: Tape, run: Run, work: () => void): void {
  if (on !== tape || !tracer.on) return;
  on.current = run;
  if (on.skipped < on.skips) return void on.skipped++;
  tracer.on = false;
  on.world.host.pace();
  try {
    work();
  } finally {
    tracer.on = !isFull(on);
  }
  if (tracer.on) return;
  on.isCut = true;
  stop(on.world.host, "timeout", "call");
}

/** `path` is the JSON of the file's path. Without a `line`, it is the file's top level that begins. */
function enter(path: string, line?: number, parameters?: Variables): Frame {
  const on = tape as Tape;
  const caller = on.current;
  const run: Run = {
    file: path,
    depth: (caller?.depth ?? 0) + (line === undefined ? 0 : 1),
    caller,
    open: undefined,
  };
  const begin = (line: number, variables?: Variables, bound = 0): void => {
    close(on, run, "");
    run.open = { line, noted: note(variables, bound), printed: "" };
  };
  const test = (of: string, outcome: boolean): void =>
    close(on, run, `,"test":{"of":"${of}","outcome":${outcome}}`);
  const act = (work: () => void): void => recording(on, run, work);
  act(() => {
    if (caller?.open !== undefined) attribute(on, caller.open);
    if (line === undefined) return;
    begin(line, parameters, Infinity);
    close(on, run, ',"entered":true');
  });
  return {
    at: (line, variables, bound) => act(() => begin(line, variables, bound)),
    took(of, outcome) {
      act(() => test(of, outcome));
      return outcome;
    },
    turn: (line, variables, bound) =>
      act(() => {
        // The first turn goes on with the step that worked out the items.
        if (run.open?.line === line && run.open.noted.length === 0) run.open.noted = note(variables, bound);
        else begin(line, variables, bound);
        test("loop", true);
      }),
    breaks() {
      if (run.open !== undefined) run.open.isBreak = true;
    },
    ranOut: (line) =>
      act(() => {
        if (run.open?.isBreak) return close(on, run, "");
        if (run.open?.line !== line) begin(line);
        test("loop", false);
      }),
    returns: (result) => act(() => close(on, run, `,"returned":${encodeBriefly(result)}`)),
    end: () => act(() => close(on, run, "")),
    leave() {
      act(() => close(on, run, ""));
      on.current = caller;
    },
  };
}
