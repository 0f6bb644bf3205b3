// References to built-ins, taken before student code can replace them.

export const { isArray } = Array;
export const { parse, stringify } = JSON;
export const { max } = Math;
export const { apply, deleteProperty } = Reflect;
export const { create, getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf, hasOwn, keys } = Object;
export const { isFinite: isFiniteNumber } = Number;
export const SafeError = Error;
export const SafeMap = Map;
export const SafeSet = Set;
export const SafeInt32Array = Int32Array;
export const SafeFloat64Array = Float64Array;
export const { is: isSame, defineProperty } = Object;
export const toText = String;

function uncurry<This, Args extends unknown[], Result>(
  method: (this: This, ...args: Args) => Result,
): (self: This, ...args: Args) => Result {
  return Function.prototype.call.bind(method) as (self: This, ...args: Args) => Result;
}

export const slice = uncurry<string, [number, number], string>(String.prototype.slice);
export const join = uncurry<unknown[], [string], string>(Array.prototype.join);
/** Unlike `slice` and spreading, this runs nothing that student code can replace. */
export const copyList = uncurry(Array.prototype.toSpliced as (this: unknown[]) => unknown[]);
export const includes = uncurry<unknown[], [unknown], boolean>(Array.prototype.includes);
export const every = uncurry<unknown[], [(item: unknown) => boolean], boolean>(Array.prototype.every);
export const lengthOf = uncurry<Int32Array, [], number>(
  getOwnPropertyDescriptor(getPrototypeOf(Int32Array.prototype), "length")?.get as () => number,
);
export const mapGet = uncurry(Map.prototype.get) as <K, V>(map: Map<K, V>, key: K) => V | undefined;
export const mapSet = uncurry(Map.prototype.set) as <K, V>(map: Map<K, V>, key: K, value: V) => void;
export const mapEach = uncurry(Map.prototype.forEach) as <K, V>(
  map: Map<K, V>,
  visit: (value: V, key: K) => void,
) => void;
export const setAdd = uncurry(Set.prototype.add) as <T>(set: Set<T>, item: T) => void;
export const setHas = uncurry(Set.prototype.has) as <T>(set: Set<T>, item: T) => boolean;
export const setEach = uncurry(Set.prototype.forEach) as <T>(set: Set<T>, visit: (item: T) => void) => void;

const inherits = uncurry<object, [object], boolean>(Object.prototype.isPrototypeOf);
const [mapPrototype, setPrototype] = [Map.prototype, Set.prototype];

export const isMap = (value: object): value is Map<unknown, unknown> => inherits(mapPrototype, value);
export const isSet = (value: object): value is Set<unknown> => inherits(setPrototype, value);

export function isObject(value: unknown): value is Record<string, unknown> {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

/** Unlike an assignment, this also takes `__proto__` for an ordinary key. */
export function defineField(holder: object, key: string, value: unknown): void {
  const field = { __proto__: null, value, writable: true, enumerable: true, configurable: true };
  defineProperty(holder, key, field);
}

/** A string as JSON, cut to a length. */
export function quote(text: string, length: number): string {
  return stringify(text.length > length ? `${slice(text, 0, length)}…` : text);
}
