// Runs inside QuickJS, beside student code. It says what happened, and knows nothing of what should have.
import type { Scenario } from "../../../model/scenario.ts";
import { type Briefing, type Driver, GUEST_ROOT, type HostFunctions, type LibraryName } from "./bridge.ts";
import { effects, failure, makeCalls, sampleCalls } from "./calls.ts";
import { startClock } from "./clock.ts";
import { openDisk } from "./disk.ts";
import { encode } from "./encode.ts";
import { describeExports, exportReader, type Found, findExports } from "./exports.ts";
import { beginLeniency, endLeniency, reportGapsTo } from "./gaps.ts";
import { installGlobals } from "./globals.ts";
import { openKeyboard } from "./keyboard.ts";
import { makeBuiltin } from "./libraries/node.ts";
import { makeLoop } from "./loop.ts";
import { makeLoader } from "./modules.ts";
import { create, join, keys, parse, quote } from "./primordials.ts";
import { request } from "./problems.ts";
import { makeProcess, statusOf } from "./process.ts";
import { evaluate, runProgram, scopeOf } from "./program.ts";
import { openTerminal } from "./terminal.ts";
import { beginRecording, endRecording, pauseRecording, prepareRecording } from "./trace/recorder.ts";
import { makeWatch } from "./watch.ts";
import { ignore, type Libraries, type World } from "./world.ts";

/** When loading ends, the clock jumps to this time, which no load reaches by just reading it. */
const AFTER_LOAD_MS = 3_600_000;

/** Runs once for all submissions: the engine's memory is saved afterwards, and each begins from there. */
export function start(host: HostFunctions): Driver {
  let job: Briefing = { entry: "", wanted: {}, seed: 0, outputLimit: 0, erratic: false };
  let folder = GUEST_ROOT;
  const libraries: Partial<Libraries> = create(null);
  const builtins: Record<string, unknown> = create(null);
  const clock = startClock(host);
  const terminal = openTerminal(host, () => job.outputLimit);
  const keyboard = openKeyboard(host, terminal);
  const loop = makeLoop(host, clock, keyboard);
  const world: World = {
    host,
    terminal,
    keyboard,
    clock,
    loop,
    disk: openDisk(
      host,
      () => folder,
      () => job.outputLimit,
    ),
    folder: () => folder,
    library<Name extends LibraryName>(name: Name) {
      libraries[name] ??= host.library(name) as Libraries[Name];
      return libraries[name] as Libraries[Name];
    },
    builtin: (name) => (builtins[name] ??= makeBuiltin(name, world)),
    requireFrom: (filename) => loader.requireFrom(filename.slice(GUEST_ROOT.length + 1)),
  };
  const watch = makeWatch(host);
  const loader = makeLoader(world, watch);
  const process = makeProcess(world);
  reportGapsTo(host);
  installGlobals(world, process);
  let found: Record<string, Found> = create(null);
  /** The observations of the current scenario, as JSON. Each is added as it is made, so that a stop loses none. */
  let seen: string[] = [];
  // Set free after loading, so that a module which filled the memory can still be called.
  const reserve: { bytes?: ArrayBuffer } = { bytes: new ArrayBuffer(1 << 20) };

  function watched(name: string | undefined): (() => unknown) | undefined {
    if (name === undefined) return undefined;
    const [kept, spellings] = [found[name], job.wanted[name]];
    return kept ? () => kept.value : spellings && exportReader(loader.modules, spellings);
  }

  /** For a scenario with one observation. */
  function observe(act: () => string): void {
    terminal.reset(false);
    beginRecording();
    try {
      seen[0] = act();
    } catch (thrown) {
      reserve.bytes = undefined;
      seen[0] = failure(world, thrown);
    }
  }

  function load({ input }: Scenario): string {
    beginLeniency();
    loader.load(job.entry);
    // Without input, an error in what the file has only begun is no part of loading it.
    const { onError } = loop;
    if (input === undefined) loop.onError = ignore;
    loop.run(false);
    loop.onError = onError;
    return "{}";
  }

  function perform(scenario: Scenario, values: string, calls: ArrayBuffer): void {
    if (scenario.do === "call") makeCalls(world, scenario, found, parse(values), calls, seen);
    else if (scenario.do === "import") observe(() => load(scenario));
    else if (scenario.do === "main")
      observe(() => runProgram(world, loader, process, job.entry, scenario.args));
    else if (scenario.do === "read") observe(() => `{"returned":${encode(found[scenario.name]?.value)}}`);
    else evaluate(world, scenario, scopeOf(loader, job, found), loader.surroundings(job.entry), seen);
  }

  return {
    begin(briefing) {
      job = parse(briefing);
      folder = `${GUEST_ROOT}/${job.entry}`.replace(/\/[^/]*$/, "");
      clock.reset(job.seed, 0, job.erratic);
      return "{}";
    },
    run(json, values, calls) {
      const scenario: Scenario = parse(json);
      seen = [];
      request.isStopped = false;
      loop.onRejection = ignore;
      loop.rejections.clear();
      keyboard.load(scenario.input, scenario.do === "import", scenario.swapsChunks);
      world.disk.stage(scenario.files);
      if (scenario.record) prepareRecording(world, watched(scenario.record.watch), scenario.record.skips);
      if (scenario.repeat !== undefined)
        return `{"samples":[${sampleCalls(world, scenario, found, parse(values), calls)}]}`;
      perform(scenario, values, calls);
      pauseRecording();
      return `{"seen":[${join(seen, ",")}]}`;
    },
    survey(unfinished) {
      reserve.bytes = undefined;
      pauseRecording();
      // How far the load got must not decide which games are played.
      clock.reset(job.seed, AFTER_LOAD_MS, job.erratic);
      const suspect = endLeniency();
      const module = loader.modules[job.entry] ?? { exports: undefined, published: {}, inert: {} };
      found = findExports(module, job.wanted, unfinished === 1);
      // A helper may have been stopped before the entry could pass its names on.
      for (const path of unfinished ? keys(loader.modules) : [])
        found = { ...findExports(loader.modules[path] ?? module, job.wanted, true), ...found };
      return `{${describeExports(module, found)}${suspect && `,"suspect":${suspect}`}${terminal.dialogue()}}`;
    },
    recorded: endRecording,
    aftermath() {
      reserve.bytes = undefined;
      const asked = quote(terminal.inputStack(), 4000);
      const last = `{"exitCode":${statusOf(process)}${effects(world)}}`;
      return `{"seen":[${join(seen, ",")}],"stack":${asked},"flooded":${terminal.flooded()},"last":${last}}`;
    },
    watchLoops() {
      watch.isOn = true;
    },
    rejected(promise, reason, isHandled) {
      if (isHandled) loop.rejections.delete(promise);
      else if (loop.onRejection !== ignore) loop.rejections.set(promise, reason);
    },
  };
}
