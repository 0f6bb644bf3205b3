// Runs inside QuickJS, beside student code. It says what happened, and knows nothing of what should have.
import { seededRandom } from "../../../model/random.ts";
import { type Briefing, type Driver, GUEST_ROOT, type HostFunctions, type LibraryName } from "./bridge.ts";
import { failure, makeCalls, sampleCalls } from "./calls.ts";
import { openChance } from "./chance.ts";
import { startClock } from "./clock.ts";
import { encode } from "./encode.ts";
import { describeExports, exportReader, type Found, findExports } from "./exports.ts";
import { endLeniency, withGaps } from "./gaps.ts";
import { installGlobals } from "./globals.ts";
import { makeLoader } from "./modules.ts";
import { create, join, keys, parse, quote } from "./primordials.ts";
import { openTerminal } from "./terminal.ts";
import { endRecording, pauseRecording, startRecording } from "./trace/recorder.ts";
import type { Libraries, World } from "./world.ts";

/** When loading ends, the clock jumps to this time, which no load reaches by just reading it. */
const AFTER_LOAD_MS = 3_600_000;

/** Runs once for all submissions: the engine's memory is saved afterwards, and each begins from there. */
export function start(host: HostFunctions): Driver {
  let setup: Briefing = { entry: "", wanted: {}, seed: 0, outputLimit: 0 };
  const chance = openChance(host);
  const terminal = openTerminal(host, () => setup.outputLimit);
  const libraries: Partial<Libraries> = create(null);
  const builtins: Record<string, unknown> = create(null);
  const world: World = {
    host,
    terminal,
    clock: startClock(),
    random: chance.random,
    folder: () => `${GUEST_ROOT}/${setup.entry}`.replace(/\/[^/]*$/, ""),
    library<Name extends LibraryName>(name: Name) {
      libraries[name] ??= host.library(name) as Libraries[Name];
      return libraries[name] as Libraries[Name];
    },
    builtin: (name) => (builtins[name] ??= completed(name, world.library("node").makeBuiltin(name, world))),
    requireFrom: (filename) => loader.requireFrom(filename.slice(GUEST_ROOT.length + 1)),
  };
  const completed = (name: string, standIn: unknown): unknown =>
    withGaps(name, standIn, parse(host.members(name)));
  const reseed = (time: number): void => {
    chance.reseed(setup.seed);
    world.clock.reset(time, seededRandom(~setup.seed));
  };
  const loader = makeLoader(world);
  installGlobals(world);
  let found: Record<string, Found> = create(null);
  /** The observations of the current batch of calls, as JSON. */
  let seen: string[] = [];
  // Set free after loading, so that a module which filled the memory can still be called.
  const reserve: { bytes?: ArrayBuffer } = { bytes: new ArrayBuffer(1 << 20) };

  return {
    begin(json) {
      setup = parse(json);
      reseed(0);
      return "{}";
    },
    load() {
      try {
        loader.load(setup.entry);
        host.drain();
        return "{}";
      } catch (thrown) {
        reserve.bytes = undefined;
        pauseRecording();
        return failure(world, thrown);
      }
    },
    survey(unfinished) {
      reserve.bytes = undefined;
      pauseRecording();
      // How far the load got must not decide which games are played.
      reseed(AFTER_LOAD_MS);
      const suspect = endLeniency();
      const module = loader.modules[setup.entry] ?? { exports: undefined, published: {}, inert: {} };
      found = findExports(module, setup.wanted, unfinished === 1);
      // A helper may have been stopped before the entry could pass its names on.
      for (const path of unfinished ? keys(loader.modules) : [])
        found = { ...findExports(loader.modules[path] ?? module, setup.wanted, true), ...found };
      return `{${describeExports(module, found)}${suspect && `,"suspect":${suspect}`}${terminal.printed()}}`;
    },
    call(values, calls) {
      seen = [];
      makeCalls(world, found, parse(values), calls, seen);
      return `{"seen":[${join(seen, ",")}]}`;
    },
    read(name) {
      terminal.reset(false);
      try {
        return `{"returned":${encode(found[name]?.value)}}`;
      } catch (thrown) {
        return failure(world, thrown);
      }
    },
    sample: (name, count) => `{"samples":[${sampleCalls(world, found[name] as Found, count)}]}`,
    record(watch) {
      const kept = found[watch];
      const spellings = watch === "" ? undefined : setup.wanted[watch];
      startRecording(world, kept ? () => kept.value : spellings && exportReader(loader.modules, spellings));
      return "{}";
    },
    recorded: endRecording,
    aftermath() {
      reserve.bytes = undefined;
      const stack = quote(terminal.inputStack(), 4000);
      return `{"seen":[${join(seen, ",")}],"stack":${stack},"flooded":${terminal.flooded()}${terminal.printed()}}`;
    },
  };
}
