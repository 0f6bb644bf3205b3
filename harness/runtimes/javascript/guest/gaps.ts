// What Node has and the sandbox does not. It can be named, and says what it is when it is used.
import { isObject, SafeError } from "./primordials.ts";
import { unsupportedError } from "./problems.ts";

/** Node's modules that only compute. The others reach the machine, which student code is refused. */
const HARMLESS =
  /^(assert|async_hooks|buffer|console|crypto|events|path|perf_hooks|querystring|readline|stream|string_decoder|test|timers|url|util|v8|zlib)\b/;

export const UNSUPPORTED_GLOBALS = [
  "AbortController",
  "AbortSignal",
  "Blob",
  "CustomEvent",
  "DOMException",
  "Event",
  "EventTarget",
  "ReadableStream",
  "TransformStream",
  "URLSearchParams",
  "WritableStream",
];
export const UNSUPPORTED_INTL = ["Collator", "Locale", "PluralRules", "RelativeTimeFormat", "Segmenter"];

/** Something that can be imported, and taken apart, but fails as soon as any part of it is used. */
export function unusable(makeError: () => Error): unknown {
  const fail = (): never => {
    throw makeError();
  };
  const stub: unknown = new Proxy(class {}, {
    get(target, key) {
      if (key === "then") return undefined;
      return key === "prototype" ? target.prototype : stub;
    },
    apply: fail,
    construct: fail,
  });
  return stub;
}

export function unsupported(name: string): unknown {
  return unusable(() => unsupportedError(name));
}

/** A module's stand-in, if it has one, with all the members that the real one has. */
export function withGaps(module: string, standIn: unknown, members: string[]): unknown {
  if (!isObject(standIn)) return absentFrom(module);
  for (const member of members) if (!(member in standIn)) standIn[member] = absentFrom(module, member);
  return standIn;
}

function absentFrom(module: string, member?: string): unknown {
  const name = member === undefined ? `node:${module}` : `${member} from node:${module}`;
  if (HARMLESS.test(module)) return unsupported(name);
  return unusable(() => new SafeError(`${name} is not available while grading`));
}
