// The numbers among Values: ints of any size, floats, and Python's Decimal and Fraction.
import { isTagged, type Value } from "./value.ts";

/** A number's exact value. The denominator is positive. */
export type Ratio = [numerator: bigint, denominator: bigint];

const WHOLE = /^(-?)(\d+|0x[\da-f]+)$/;
const FRACTION = /^Fraction\((\S+), ([1-9]\d*|0x[1-9a-f][\da-f]*)\)$/;
/** An exponent is bounded, since a short text could otherwise stand for a number that fills the memory. */
const DECIMAL = /^(-?\d+)(?:\.(\d+))?(?:e([+-]?\d{1,4}))?$/i;
const MOST_DECIMAL = 1n << 14_000n;

export function digitsOf(whole: bigint): string {
  if (whole < 0n) return `-${digitsOf(-whole)}`;
  return whole < MOST_DECIMAL ? String(whole) : `0x${whole.toString(16)}`;
}

/** Digits that no runtime would write count as 0. */
export function wholeOf(digits: string): bigint {
  const [, sign, size = "0"] = WHOLE.exec(digits) ?? [];
  return sign ? -BigInt(size) : BigInt(size);
}

/** The nearest float to a value, if it is a number of any kind. */
export function numberOf(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (!isTagged(value)) return undefined;
  if (value.is === "bigint") return Number(wholeOf(value.digits));
  if (value.is !== "other") return undefined;
  if (["number", "float", "Decimal"].includes(value.type))
    return Number(unwrapped(value.text).replace(/inf$/, "Infinity"));
  const ratio = ratioOf(value);
  return ratio && quotient(ratio);
}

/** The value of a finite number. A float that is not whole stands for the decimal that it is printed as. */
export function ratioOf(value: Value): Ratio | undefined {
  if (typeof value === "number")
    return Number.isInteger(value) ? [BigInt(value), 1n] : decimal(String(value));
  if (!isTagged(value)) return undefined;
  if (value.is === "bigint") return [wholeOf(value.digits), 1n];
  if (value.is !== "other") return undefined;
  if (value.type === "float" || value.type === "Decimal") return decimal(unwrapped(value.text));
  const [, numerator, denominator] = (value.type === "Fraction" && FRACTION.exec(value.text)) || [];
  return numerator && denominator ? [wholeOf(numerator), wholeOf(denominator)] : undefined;
}

function unwrapped(text: string): string {
  return text.startsWith("Decimal('") ? text.slice("Decimal('".length, -2) : text;
}

function decimal(text: string): Ratio | undefined {
  const [, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const [digits, shift] = [BigInt(whole + fraction), BigInt(Number(exponent) - fraction.length)];
  return shift < 0n ? [digits, 10n ** -shift] : [digits * 10n ** shift, 1n];
}

/** Either part may be too large for a float, though their quotient is not. */
function quotient([numerator, denominator]: Ratio): number {
  const shift = 96 + 4 * (denominator.toString(16).length - numerator.toString(16).length);
  return Number((numerator << BigInt(shift)) / denominator) * 2 ** (-shift / 2) * 2 ** (-shift / 2);
}
