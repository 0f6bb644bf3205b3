// Rewrites a WebAssembly module so that it counts its own steps. QuickJS's own count leaves out its built-ins,
// and takes a long statement for as much as a short one. This one follows the real work, on any machine.
//
// A step is roughly one instruction. Each function pays for its body when it is entered, and each loop at every
// turn. The module exports what is left as `steps`, and traps in the next loop once that is below zero.
import {
  chunk,
  exportedGlobal,
  extended,
  I32,
  I64,
  joined,
  list,
  OP,
  PLAIN_BLOCK,
  Reader,
  SECTION,
  sectionsOf,
  variable,
  withSections,
} from "./wasm/binary.ts";

/** A long body has many branches, and runs only a few of them. */
const MOST_FOR_A_BODY = 32;
const FOR_A_CALL = 8;
/** A processor overlaps the turns of a short loop. */
const IN_A_TIGHT_LOOP = 1 / 2;
/** Copying or filling memory costs a step for every 2 ** this many bytes. */
const BULK_SHIFT = 2;

/** `steps` is the index of the counter, and the global after it is free for a moment's use. */
function meteredFunction(body: Uint8Array, steps: number): Uint8Array {
  const spare = steps + 1;
  const pay = (amount: number[]): number[] => [
    OP.globalGet,
    steps,
    ...amount,
    OP.longSubtract,
    OP.globalSet,
    steps,
  ];
  const check = [
    OP.globalGet,
    steps,
    OP.longConstant,
    0,
    OP.longLessThan,
    OP.if,
    PLAIN_BLOCK,
    OP.unreachable,
    OP.end,
  ];
  const length = [OP.globalGet, spare, OP.toLong, OP.longConstant, BULK_SHIFT, OP.longShiftRight];

  const code = new Reader(body);
  for (let locals = 2 * code.number(); locals > 0; locals--) code.number();
  const insertions: { at: number; bytes: number[] }[] = [];
  /** The blocks around the current instruction. Those that pay know where, and how much so far. */
  const open: ({ bytes: number[]; size: number } | undefined)[] = [];
  const openPaying = (): void => {
    const bytes: number[] = [];
    insertions.push({ at: code.at, bytes });
    open.push({ bytes, size: 0 });
  };
  openPaying();
  while (!code.isDone) {
    const [at, op] = [code.at, code.instruction()];
    if (op === OP.memoryGrow) throw new Error("The host must have a say in all growth of the memory.");
    // The length of a copy or a fill is on top of the stack.
    if (op === OP.memoryCopy || op === OP.memoryFill)
      insertions.push({ at, bytes: [OP.globalSet, spare, ...pay(length), OP.globalGet, spare] });
    const payer = open.findLast(Boolean);
    if (payer !== undefined) payer.size++;
    if (op === OP.loop) openPaying();
    else if (op === OP.block || op === OP.if) open.push(undefined);
    const closed = op === OP.end ? open.pop() : undefined;
    if (closed === undefined) continue;
    const isLoop = open.length > 0;
    const size = Math.min(closed.size, MOST_FOR_A_BODY);
    const cost = !isLoop
      ? size + FOR_A_CALL
      : size < MOST_FOR_A_BODY
        ? Math.ceil(size * IN_A_TIGHT_LOOP)
        : size;
    closed.bytes.push(...pay([OP.longConstant, cost]), ...(isLoop ? check : []));
  }
  const parts = insertions.flatMap(({ at, bytes }, index) => [
    bytes,
    body.subarray(at, insertions[index + 1]?.at),
  ]);
  return joined([body.subarray(0, insertions[0]?.at), ...parts]);
}

/** For a module from Emscripten that imports no global. Its first one is exported too, as `stackPointer`. */
export function metered(wasm: Uint8Array): Uint8Array {
  const sections = new Map(sectionsOf(wasm));
  const section = (id: number): Reader => new Reader(sections.get(id) ?? new Uint8Array());
  const [steps, code] = [section(SECTION.global).number(), section(SECTION.code)];
  const exported = [exportedGlobal("stackPointer", 0), exportedGlobal("steps", steps)];
  return withSections(wasm, {
    [SECTION.global]: extended(section(SECTION.global), [variable(I64), variable(I32)]),
    [SECTION.export]: extended(section(SECTION.export), exported),
    [SECTION.code]: list(code.list(() => chunk(meteredFunction(code.chunk(), steps)))),
  });
}
