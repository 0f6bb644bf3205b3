// Modules are run without a type check, so each builder says what shape its options have. A misspelt key or a wrong
// kind of value, at any depth, would otherwise pass in silence.
import { suggestion } from "../model/suggestion.ts";
import { clip } from "../model/text.ts";
import { mistake } from "./mistake.ts";

export interface Shape {
  /** What it is, in words: "a number". */
  name: string;
  /** Whether a value is of this kind, whatever it holds. */
  fits(value: unknown): boolean;
  /** What is wrong inside a value that fits. */
  inspect?(value: never, path: string): string | undefined;
}

export const TEXT: Shape = { name: "a text", fits: (it) => typeof it === "string" };
export const NUMBER: Shape = { name: "a number", fits: (it) => typeof it === "number" };
export const FLAG: Shape = { name: "true or false", fits: (it) => typeof it === "boolean" };
export const CODE: Shape = { name: "a function", fits: (it) => typeof it === "function" };
export const ANYTHING: Shape = { name: "anything", fits: () => true };

export function numberFrom(least: number): Shape {
  return { name: `a number, ${least} or more`, fits: (it) => Number.isFinite(it) && Number(it) >= least };
}

export function wholeFrom(least: number, most: number): Shape {
  return {
    name: `a whole number from ${least} to ${most}`,
    fits: (it) => Number.isInteger(it) && Number(it) >= least && Number(it) <= most,
  };
}

export function oneOf(...known: (string | boolean)[]): Shape {
  const name = `${known.length > 1 ? "one of " : ""}${known.map((it) => JSON.stringify(it)).join(", ")}`;
  return { name, fits: (it) => known.some((option) => option === it) };
}

export function listOf(item: Shape): Shape {
  return {
    name: "a list",
    fits: Array.isArray,
    inspect: (list: unknown[], path) =>
      list.map((it, at) => faultIn(it, item, `${path}[${at}]`)).find(Boolean),
  };
}

export function oneOrMore(item: Shape): Shape {
  return either(item, listOf(item));
}

/** One for both dialects, or one for each. */
export function inDialects(item: Shape): Shape {
  return either(item, fields({ python: item, script: item }));
}

/** The first shape that fits is the one that counts. */
export function either(...shapes: Shape[]): Shape {
  return {
    name: shapes.map(({ name }) => name).join(", or "),
    fits: (value) => shapes.some((it) => it.fits(value)),
    inspect: (value, path) => shapes.find((it) => it.fits(value))?.inspect?.(value, path),
  };
}

/** An object with any keys. */
export function tableOf(item: Shape): Shape {
  return objectOf("an object", (_, value, path) => faultIn(value, item, path));
}

/** An object with only these keys, any of which may be absent. */
export function fields(shapes: Record<string, Shape>): Shape {
  const known = Object.keys(shapes);
  return objectOf(`{ ${known.join(", ")} }`, (key, value, path) => {
    const shape = Object.hasOwn(shapes, key) ? shapes[key] : undefined;
    if (shape === undefined) return `unknown key "${path}". ${suggestion(key, known)}`;
    return value === undefined ? undefined : faultIn(value, shape, path);
  });
}

function objectOf(
  name: string,
  inspect: (key: string, value: unknown, path: string) => string | undefined,
): Shape {
  return {
    name,
    fits: (it) => Object.prototype.toString.call(it) === "[object Object]",
    inspect: (object: object, path) =>
      Object.entries(object)
        .map(([key, value]) => inspect(key, value, path === "" ? key : `${path}.${key}`))
        .find(Boolean),
  };
}

function faultIn(value: unknown, shape: Shape, path: string): string | undefined {
  if (shape.fits(value)) return shape.inspect?.(value as never, path);
  const kind = Array.isArray(value) ? "a list" : typeof value === "function" ? "a function" : "an object";
  const given =
    typeof value === "string" ? JSON.stringify(value) : Object(value) === value ? kind : String(value);
  return `${path || "its options"} cannot be ${clip(given, 60)}. It must be ${shape.name}.`;
}

/** Refuses options that have another shape. `path` is what to call the value itself. */
export function requireShape(place: string, given: unknown, shape: Shape, path = ""): void {
  const fault = faultIn(given, shape, path);
  if (fault !== undefined) throw mistake(place, fault);
}

/** What is typed at the keyboard. */
export const LINES: Shape = listOf({
  name: "one line of text, or a number",
  fits: (it) => typeof it === "number" || (typeof it === "string" && !/[\r\n]/.test(it)),
});

/** Text files by their names, none of which may lead out of the working folder. */
export const FILES: Shape = objectOf("an object", (name, text, path) =>
  name.split("/").some((part) => /^\.*$|[\\:]/.test(part))
    ? `${JSON.stringify(name)} cannot be a file's name. Write a path such as "data/in.txt".`
    : faultIn(text, TEXT, path),
);
