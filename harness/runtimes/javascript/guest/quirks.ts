// Where QuickJS differs from the engine of Node and Chrome, on which students try their code.
import { apply, copyList, defineProperty, includes, isArray } from "./primordials.ts";

type Comparison = (a: unknown, b: unknown) => number;

/** V8 sorts a shorter list by insertion alone. */
const SHORTEST_MERGED = 64;

export function replaceMethod(holder: object, name: PropertyKey, value: unknown): void {
  defineProperty(holder, name, { value, writable: true, configurable: true, enumerable: false });
}

export function mendQuirks(): void {
  // In V8, a recursion that is too deep or a text that is too long is a RangeError.
  const { prototype: internalError } = Reflect.get(globalThis, "InternalError");
  Object.setPrototypeOf(internalError, RangeError.prototype);
  for (const name of ["name", "constructor"]) Reflect.deleteProperty(internalError, name);
  Reflect.deleteProperty(globalThis, "InternalError");
  // Printing an error would show only QuickJS's stack, which lacks the message and names the sandbox's paths.
  replaceMethod(
    Error.prototype,
    Symbol.for("nodejs.util.inspect.custom"),
    function (this: Error, _depth: number, options: object, inspect: (...args: unknown[]) => string) {
      const { name: _name, ...fields } = this;
      return Object.keys(fields).length === 0 ? `${this}` : `${this} ${inspect(fields, options)}`;
    },
  );
  for (const name of ["toString", "toTimeString"] as const) {
    const write = Date.prototype[name];
    replaceMethod(Date.prototype, name, function (this: Date) {
      return apply(write, this, []).replace(/\+0000$/, "$& (Coordinated Universal Time)");
    });
  }
  // QuickJS's own gives negative numbers.
  replaceMethod(BigInt, "asUintN", (bits: number, value: bigint) => value & ((1n << BigInt(bits)) - 1n));
  const { sort, toSorted } = Array.prototype;
  const isShort = (list: unknown, compare: unknown): compare is Comparison =>
    typeof compare === "function" &&
    isArray(list) &&
    list.length < SHORTEST_MERGED &&
    !includes(list, undefined);
  replaceMethod(Array.prototype, "sort", function (this: unknown[], compare?: Comparison) {
    if (!isShort(this, compare)) return apply(sort, this, [compare]);
    const sorted = sortAsV8(copyList(this), compare);
    for (let index = 0; index < sorted.length; index++) this[index] = sorted[index];
    return this;
  });
  replaceMethod(Array.prototype, "toSorted", function (this: unknown[], compare?: Comparison) {
    return isShort(this, compare) ? sortAsV8(copyList(this), compare) : apply(toSorted, this, [compare]);
  });
}

/** With a comparison such as `a > b ? 1 : -1`, which never reports a tie, the result depends on the algorithm. */
function sortAsV8(list: unknown[], compare: Comparison): unknown[] {
  if (list.length < 2) return list;
  const isFalling = compare(list[1], list[0]) < 0;
  let run = 2;
  while (run < list.length && compare(list[run], list[run - 1]) < 0 === isFalling) run++;
  for (let low = 0, high = run - 1; isFalling && low < high; low++, high--) {
    const item = list[low];
    list[low] = list[high];
    list[high] = item;
  }
  for (; run < list.length; run++) {
    const item = list[run];
    let low = 0;
    for (let high = run; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare(item, list[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let index = run; index > low; index--) list[index] = list[index - 1];
    list[low] = item;
  }
  return list;
}

let isLastMatchKept = false;

/** Provides `RegExp.$1` and the like. That slows every pattern, so only a file that names them asks for it. */
export function keepLastMatch(): void {
  if (isLastMatchKept) return;
  isLastMatchKept = true;
  const { exec } = RegExp.prototype;
  let last: RegExpExecArray | undefined;
  replaceMethod(RegExp.prototype, "exec", function (this: RegExp, text: string) {
    const match = apply(exec, this, [text]);
    last = match ?? last;
    return match;
  });
  const provide = (name: string, read: (match: RegExpExecArray) => string | undefined): unknown =>
    defineProperty(RegExp, name, { get: () => (last && read(last)) ?? "" });
  for (let group = 1; group <= 9; group++) provide(`$${group}`, (match) => match[group]);
  provide("lastMatch", (match) => match[0]);
  provide("leftContext", ({ input, index }) => input.slice(0, index));
  provide("rightContext", (match) => match.input.slice(match.index + match[0].length));
}
