// Runs inside QuickJS, beside student code. It says what happened, and knows nothing of what should have.
import { seededRandom } from "../../../model/random.ts";
import { copyOf, isSame } from "./arguments.ts";
import {
  type Driver,
  GUEST_ROOT,
  type Host,
  type LibraryName,
  type PackedCalls,
  type Setup,
} from "./bridge.ts";
import { startClock } from "./clock.ts";
import { encode, keyOf } from "./encode.ts";
import { describeExports, type Found, findExports } from "./exports.ts";
import { withGaps } from "./gaps.ts";
import { installGlobals } from "./globals.ts";
import { makeLoader } from "./modules.ts";
import { apply, create, keys, mapEach, mapGet, mapSet, parse, quote, SafeMap } from "./primordials.ts";
import { describeThrown, problem } from "./problems.ts";
import { openTerminal } from "./terminal.ts";
import type { Libraries, World } from "./world.ts";

const MAX_DISTINCT_SAMPLES = 500;

export function start(host: Host, setupJson: string): Driver {
  const setup: Setup = parse(setupJson);
  const terminal = openTerminal(host, setup.outputLimit);
  const libraries: Partial<Libraries> = create(null);
  const builtins: Record<string, unknown> = create(null);
  let random = seededRandom(setup.seed);
  const world: World = {
    host,
    terminal,
    clock: startClock(seededRandom(~setup.seed)),
    random: () => random(),
    library<Name extends LibraryName>(name: Name) {
      libraries[name] ??= host.library(name) as Libraries[Name];
      return libraries[name] as Libraries[Name];
    },
    builtin: (name) => (builtins[name] ??= completed(name, world.library("node").makeBuiltin(name, world))),
    requireFrom: (filename) => loader.requireFrom(filename.slice(GUEST_ROOT.length + 1)),
  };
  const completed = (name: string, standIn: unknown): unknown =>
    withGaps(name, standIn, parse(host.members(name)));
  const loader = makeLoader(world);
  installGlobals(world);
  let found: Record<string, Found> = create(null);
  /** The observations of the current batch of calls, as JSON with commas between. */
  let seen = "";
  // Set free after loading, so that a module which filled the memory can still be called.
  const reserve: { bytes?: ArrayBuffer } = { bytes: new ArrayBuffer(1 << 20) };

  const blame = (thrown: unknown): string =>
    terminal.inputStack() === "" ? describeThrown(thrown) : problem("input", "", terminal.inputStack());
  const failed = (thrown: unknown): string => `{"problem":${blame(thrown)}${terminal.printed()}}`;
  const invoke = (name: string, args: unknown[]): unknown => {
    const { value, holder } = found[name] as Found;
    return apply(value as () => unknown, holder, args);
  };

  return {
    load() {
      try {
        loader.load(setup.entry);
        host.drain();
        return "{}";
      } catch (thrown) {
        reserve.bytes = undefined;
        return failed(thrown);
      }
    },
    survey(unfinished) {
      reserve.bytes = undefined;
      // How far an interrupted load got must not decide which games are played.
      if (unfinished) random = seededRandom(setup.seed);
      const module = loader.modules[setup.entry] ?? { exports: undefined, published: {} };
      found = findExports(module, setup.wanted, unfinished);
      // A helper may have been stopped before the entry could pass its names on.
      for (const path of unfinished ? keys(loader.modules) : [])
        found = { ...findExports(loader.modules[path] ?? module, setup.wanted, true), ...found };
      return `{${describeExports(module, found)}${terminal.printed()}}`;
    },
    call(json) {
      const { values, calls, isNested }: PackedCalls = parse(json);
      const results: Record<number, unknown> = create(null);
      const firstReturnedBy = new SafeMap<unknown, number>();
      seen = "";
      for (let index = 0; index < calls.length && host.mark() !== false; index++) {
        // No destructuring, which would go through an iterator that student code can replace.
        const call = calls[index] as PackedCalls["calls"][number];
        const originals: unknown[] = call[1];
        for (let at = 0; at < originals.length; at++) originals[at] = values[originals[at] as number];
        const args = copyOf(originals, isNested ? Infinity : 1);
        if (call[2] >= 0) args[0] = results[call[2]];
        const opening = index === 0 ? "" : ",";
        terminal.reset(false);
        try {
          const result = invoke(values[call[0]] as string, args);
          results[index] = result;
          let fields = `"returned":${encode(result)}`;
          if (!isSame(args, originals)) fields += `,"changed":${encode(args)}`;
          if (typeof result === "object" && result !== null) {
            const earlier = mapGet(firstReturnedBy, result);
            if (result === args[0]) fields += ',"sameAs":"argument"';
            else if (earlier !== undefined) fields += `,"sameAs":${earlier}`;
            else mapSet(firstReturnedBy, result, index);
          }
          seen += `${opening}{${fields}${terminal.printed()}}`;
        } catch (thrown) {
          seen += opening + failed(thrown);
          break;
        }
      }
      return `{"seen":[${seen}]}`;
    },
    read(name) {
      terminal.reset(false);
      try {
        return `{"returned":${encode(found[name]?.value)}}`;
      } catch (thrown) {
        return failed(thrown);
      }
    },
    sample(name, count) {
      const tallies = new SafeMap<string, { encoded: string; count: number }>();
      let distinct = 0;
      for (let made = 0; made < count && distinct < MAX_DISTINCT_SAMPLES && host.mark() !== false; made++) {
        terminal.reset(true);
        try {
          const result = invoke(name, []);
          const key = keyOf(result);
          const tally = mapGet(tallies, key) ?? { encoded: encode(result), count: 0 };
          if (tally.count++ > 0) continue;
          distinct += 1 + (key.length >> 10);
          mapSet(tallies, key, tally);
        } catch (thrown) {
          return `{"samples":[{"count":1,"observation":${failed(thrown)}}]}`;
        }
      }
      let samples = "";
      mapEach(tallies, (tally) => {
        samples += `${samples === "" ? "" : ","}{"count":${tally.count},"observation":{"returned":${tally.encoded}}}`;
      });
      return `{"samples":[${samples}]}`;
    },
    aftermath() {
      reserve.bytes = undefined;
      const stack = quote(terminal.inputStack(), 4000);
      return `{"seen":[${seen}],"stack":${stack},"flooded":${terminal.flooded()}${terminal.printed()}}`;
    },
  };
}
