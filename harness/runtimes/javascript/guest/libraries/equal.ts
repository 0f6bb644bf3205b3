/** Deep equality by Node's rules: `strict` compares prototypes, and primitives without coercion. */
export function isDeepEqual(a: unknown, b: unknown, strict: boolean, open: unknown[] = []): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) {
    // biome-ignore lint/suspicious/noDoubleEquals: the loose assertions are defined by ==
    return Object.is(a, b) || (!strict && a == b);
  }
  if (a === b || open.includes(a)) return true;
  const tag = (value: object): string => Object.prototype.toString.call(value);
  if (tag(a) !== tag(b) || (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
  const same = (x: unknown, y: unknown): boolean => isDeepEqual(x, y, strict, [...open, a]);
  if (a instanceof Date) return Number(a) === Number(b);
  if (a instanceof RegExp || a instanceof Error) return String(a) === String(b);
  if (a instanceof Map || a instanceof Set) {
    const [ours, theirs] = [[...a], [...(b as Set<unknown>)]];
    return ours.length === theirs.length && ours.every((item) => theirs.some((other) => same(item, other)));
  }
  if (Array.isArray(a) && a.length !== (b as unknown[]).length) return false;
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => Object.hasOwn(b, name) && same(Reflect.get(a, name), Reflect.get(b, name)))
  );
}
