// Turns QuickJS's build into the engine: the same code, but counting its steps. QuickJS's own count leaves out its
// built-ins, and takes a long statement for as much as a short one. A step is roughly one instruction.
import {
  chunk,
  exportedGlobal,
  extended,
  I32,
  I64,
  list,
  OP,
  Reader,
  SECTION,
  sectionsOf,
  variable,
  withSections,
} from "./wasm/binary.ts";
import { type Meter, metered, type Stretch } from "./wasm/meter.ts";

/** A long body has many branches, and runs only a few of them. */
const MOST_FOR_A_BODY = 32;
const FOR_A_CALL = 8;
/** A processor overlaps the turns of a short loop. */
const IN_A_TIGHT_LOOP = 1 / 2;

function cost({ isLoop, size }: Stretch): number {
  if (!isLoop) return Math.min(size, MOST_FOR_A_BODY) + FOR_A_CALL;
  return size < MOST_FOR_A_BODY ? Math.ceil(size * IN_A_TIGHT_LOOP) : MOST_FOR_A_BODY;
}

/**
 * For a module from Emscripten that imports no global. It exports its first one as `stackPointer`, and the steps
 * that are left as `steps`. It traps in the next loop once they are below zero.
 */
export function makeEngine(wasm: Uint8Array): Uint8Array {
  const sections = new Map(sectionsOf(wasm));
  const section = (id: number): Reader => new Reader(sections.get(id) ?? new Uint8Array());
  const [counter, code] = [section(SECTION.global).number(), section(SECTION.code)];
  const meter: Meter = {
    counter,
    width: I64,
    cost,
    bulkShift: 2,
    whenEmpty: [OP.unreachable],
    replace(op) {
      if (op === OP.memoryGrow) throw new Error("The host must have a say in all growth of the memory.");
      return undefined;
    },
  };
  const exported = [exportedGlobal("stackPointer", 0), exportedGlobal("steps", counter)];
  return withSections(wasm, {
    [SECTION.global]: extended(section(SECTION.global), [variable(I64), variable(I32)]),
    [SECTION.export]: extended(section(SECTION.export), exported),
    [SECTION.code]: list(code.list(() => chunk(metered(code.chunk(), meter)))),
  });
}
