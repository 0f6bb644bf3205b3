import { describe, expect, test } from "vitest";
import {
  chunk,
  exportedGlobal,
  I32,
  I64,
  joined,
  list,
  OP,
  PLAIN_BLOCK,
  SECTION,
  variable,
} from "./binary.ts";
import { metered } from "./meter.ts";

const MEMORY_SECTION = 5;
const LOCAL_TEE = 0x22;
/** Turns as many times as its argument says, with 6 instructions in the loop and 2 outside. */
const COUNTDOWN = [
  OP.loop,
  PLAIN_BLOCK,
  OP.localGet,
  0,
  OP.constant,
  1,
  OP.subtract,
  LOCAL_TEE,
  0,
  OP.branchIf,
  0,
  OP.end,
];
/** Fills as many bytes with ones, in 5 instructions. */
const FILL = [OP.constant, 0, OP.constant, 1, OP.localGet, 0, 0xfc, 0x0b, 0];

describe.for([I32, I64])("with a counter of the type %i", (width) => {
  /** A module with one function, of one argument, that has this code. */
  function start(code, steps, more = {}) {
    const meter = {
      counter: 0,
      width,
      cost: ({ size }) => size,
      bulkShift: 2,
      whenEmpty: [OP.unreachable],
      ...more,
    };
    const exports = [
      exportedGlobal("steps", 0),
      [...chunk(Buffer.from("run")), 0, 0],
      [...chunk(Buffer.from("memory")), 2, 0],
    ];
    const sections = [
      [SECTION.type, [[0x60, 1, I32, 0]]],
      [SECTION.function, [[0]]],
      [MEMORY_SECTION, [[0, 1]]],
      [SECTION.global, [variable(width), variable(I32)]],
      [SECTION.export, exports],
      [SECTION.code, [chunk(metered(Uint8Array.from([0, ...code, OP.end]), meter))]],
    ];
    const bytes = joined([
      Buffer.from("\0asm\x01\0\0\0"),
      ...sections.flatMap(([id, items]) => [[id], chunk(list(items))]),
    ]);
    const { run, memory, steps: counter } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
    counter.value = width === I32 ? steps : BigInt(steps);
    return { run, memory, taken: () => steps - Number(counter.value) };
  }

  test("a function pays once, and a loop at every turn", () => {
    const { run, taken } = start(COUNTDOWN, 1000);
    run(100);
    expect(taken()).toBe(2 + 100 * 6);
  });

  test("a loop is stopped at the first turn that cannot be paid for", () => {
    const { run, taken } = start(COUNTDOWN, 50);
    expect(() => run(100)).toThrow(WebAssembly.RuntimeError);
    expect(taken()).toBe(2 + 9 * 6);
  });

  test("filling memory is paid for by its length, and still fills it", () => {
    const { run, memory, taken } = start(FILL, 1000);
    run(400);
    expect([taken(), new Uint8Array(memory.buffer).indexOf(0)]).toEqual([5 + 400 / 4, 400]);
  });

  test("the cost is told what is sure to be run, and may take more than one byte", () => {
    const stretches = [];
    const cost = (stretch) => stretches.push(stretch) && 200;
    const { run, taken } = start(COUNTDOWN, 1000, { cost });
    run(1);
    expect(taken()).toBe(400);
    expect(stretches).toMatchObject([{ isLoop: false }, { isLoop: true, size: 6, certain: 4 }]);
  });

  test("a call can be replaced", () => {
    const replace = (op) => (op === OP.call ? [OP.drop] : undefined);
    const { run, taken } = start([OP.localGet, 0, OP.call, 0], 1000, { replace });
    run(0);
    expect(taken()).toBe(3);
  });
});
