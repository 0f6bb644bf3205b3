// Turns Pyodide's build of CPython into the engine: the same code, but counting its steps.
import {
  CAST_CALL,
  ENGINE_EXPORTS,
  REFUEL,
  VARIABLE_PREFIX,
} from "../../../harness/runtimes/python/embedded/abi.ts";
import {
  chunk,
  exportedGlobal,
  extended,
  I32,
  KIND,
  list,
  OP,
  PLAIN_BLOCK,
  Reader,
  SECTION,
  sectionsOf,
  unsigned,
  variable,
  withSections,
} from "../wasm/binary.ts";
import { type Meter, metered } from "../wasm/meter.ts";

/**
 * The steps that an instruction costs, by the function that it is in. They are set so that a step stands
 * for about the same time of native CPython everywhere, whose built-ins are far faster than these.
 * A module's own functions have no names, and follow its `PyInit`.
 */
const PRICES: Record<string, number> = {
  _PyEval_EvalFrameDefault: 1,
  PyInit__sre: 3 / 5,
  memchr: 1 / 40,
  memrchr: 1 / 40,
  memcmp: 1 / 20,
};
const USUAL_PRICE = 1 / 5;
/** One pass seldom runs more of a long function or loop than this many instructions. */
const MOST_RUN = 40;

export function makeEngine(pyodide: Uint8Array): Uint8Array {
  const sections = new Map(sectionsOf(pyodide));
  const section = (id: number): Reader => new Reader(sections.get(id) ?? new Uint8Array());
  const items = <T>(id: number, readItem: (reader: Reader) => T): T[] => {
    const reader = section(id);
    return reader.list(() => readItem(reader));
  };

  const imports = items(SECTION.import, (it) => {
    const [, name, kind, type] = [it.name(), it.name(), it.byte(), it.number()];
    if (kind === KIND.global) it.byte();
    return { name, kind, type };
  });
  const imported = imports.filter(({ kind }) => kind === KIND.function);
  const functionTypes = [
    ...imported.map(({ type }) => type),
    ...items(SECTION.function, (it) => it.number()),
  ];
  const firstGlobal = imports.length - imported.length;
  const isVariable = items(SECTION.global, (it) => {
    const [, isMutable] = [it.byte(), it.byte()];
    while (it.instruction() !== OP.end);
    return isMutable === 1;
  });
  const variables = isVariable.flatMap((it, index) => (it ? [firstGlobal + index] : []));
  const fuel = firstGlobal + isVariable.length;
  const [castCall, refuel] = [indexOf(CAST_CALL, imported), indexOf(REFUEL, imported)];
  const replace: Meter["replace"] = (op, instruction) => {
    // A table is not in a snapshot, so a change to one would outlast the submission.
    if (op === OP.tableSet) return [OP.drop, OP.drop];
    if (op === OP.tableGrow) return [OP.drop, OP.drop, OP.constant, 0];
    const isCast = op === OP.call && new Reader(instruction.subarray(1)).number() === castCall;
    return isCast ? [OP.call, ...unsigned(functionTypes.length)] : undefined;
  };
  const meterAt = (price: number): Meter => ({
    counter: fuel,
    width: I32,
    cost: ({ size, certain }) => Math.ceil(price * Math.max(Math.min(size, MOST_RUN), certain)),
    bulkShift: 2,
    whenEmpty: [OP.call, ...unsigned(refuel)],
    replace,
  });

  const types = items(SECTION.type, (it) => {
    const [, parameters, results] = [it.byte(), [...it.chunk()], [...it.chunk()]];
    return `${parameters}>${results}`;
  });
  const [table = []] = items(SECTION.element, (it) => {
    // Its flags, and the expression that says where it starts: at 1, after the null pointer.
    it.at += 4;
    return [undefined, ...it.list(() => functionTypes[it.number()])];
  });
  const exports = items(SECTION.export, (it) => {
    const start = it.at;
    const [name, kind, index] = [it.name(), it.byte(), it.number()];
    return { name, kind, index, bytes: it.bytes.subarray(start, it.at) };
  });
  const exported = (name: string): (typeof exports)[number] | undefined => exports[indexOf(name, exports)];
  const named = new Set(exports.flatMap(({ kind, index }) => (kind === KIND.function ? index : [])));
  const prices = new Map<number, number>();
  for (const [name, price] of Object.entries(PRICES)) {
    let index = exported(name)?.index ?? 0;
    do prices.set(index++, price);
    while (name.startsWith("PyInit") && !named.has(index));
  }
  const kept = Object.keys(ENGINE_EXPORTS).filter((name) => name !== "fuel");

  return withSections(pyodide, {
    [SECTION.function]: extended(section(SECTION.function), [unsigned(functionTypes[castCall] ?? 0)]),
    [SECTION.global]: extended(section(SECTION.global), [variable(I32), variable(I32)]),
    // Thousands of others would only slow each start.
    [SECTION.export]: list([
      ...kept.map((name) => exported(name)?.bytes ?? []),
      exportedGlobal("fuel", fuel),
      ...variables.map((index) => exportedGlobal(VARIABLE_PREFIX + index, index)),
    ]),
    [SECTION.code]: list([
      ...items(SECTION.code, (it) => it.chunk()).map((body, index) =>
        chunk(metered(body, meterAt(prices.get(imported.length + index) ?? USUAL_PRICE))),
      ),
      chunk(castCaller(types, table, castCall)),
    ]),
  });
}

/** A patch that was passed over would leave an engine that counts wrongly, and says nothing. */
function indexOf(name: string, items: { name: string }[]): number {
  const index = items.findIndex((it) => it.name === name);
  if (index < 0)
    throw new Error(`This release of Pyodide has no ${name}, so the engine cannot be made from it.`);
  return index;
}

/** An engine that only ever starts from a snapshot needs no copy of the memory's first content. */
export function withoutData(engine: Uint8Array): Uint8Array {
  return withSections(engine, { [SECTION.data]: null, [SECTION.dataCount]: null });
}

/**
 * CPython calls each built-in as if it took three arguments. WebAssembly forbids that, so Pyodide goes out
 * through JavaScript, which is slow. This function does the same inside, by each table slot's true type.
 */
function castCaller(types: string[], table: (number | undefined)[], fallback: number): number[] {
  const arities = [0, 1, 2, 3];
  const typeOf = arities.map((arity) => types.indexOf(`${Array(arity).fill(I32)}>${I32}`));
  const labelOf = (type = -1): number => (typeOf.includes(type) ? typeOf.indexOf(type) : arities.length);
  const locals = (...indices: number[]): number[] => indices.flatMap((index) => [OP.localGet, index]);
  return [
    0,
    ...[...arities, fallback].flatMap(() => [OP.block, PLAIN_BLOCK]),
    ...[...locals(0), OP.branchByTable, ...unsigned(table.length), ...table.map(labelOf), arities.length],
    ...typeOf.flatMap((type, arity) => [
      ...[OP.end, ...locals(...arities.slice(1, arity + 1), 0)],
      ...[OP.callIndirect, ...unsigned(type), 0, OP.return],
    ]),
    ...[OP.end, ...locals(0, 1, 2, 3), OP.call, ...unsigned(fallback), OP.end],
  ];
}
