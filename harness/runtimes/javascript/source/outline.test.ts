import { expect, test } from "vitest";
import { outlineOf } from "./outline.ts";
import { parseFile } from "./syntax.ts";

/** The header, and the documentation of the scored function `f`. */
function read(code) {
  const { header, definitions } = outlineOf(parseFile("lab.ts", code, true), new Set(["f"]), true);
  return [header.join("|"), definitions.find((it) => it.name === "f" && it.text)?.text ?? ""];
}

test.for([
  ["// Ada\n// Build Starting Board\n", "Ada", "Build Starting Board"],
  ["// Ada\n// Bo\n// ada@example.org\n", "Ada|Bo", "ada@example.org"],
  ["/* Ada */\n/* Builds */\n", "Ada", "Builds"],
  ["// Ada\n\n// Builds\n\n", "Ada", "Builds"],
  ["// Ada\n// Bo\n\n", "Ada|Bo", ""],
  ["// Ada\n", "Ada", ""],
  ["// =====\n// Ada\n// =====\n", "Ada", ""],
  ["/** Ada.\n * Builds. */\n", "Ada.|Builds.", ""],
  ["/** @author Ada\n * @returns a board */\n", "@author Ada", "@returns a board"],
  ['import fs from "fs";\n// Ada\n\n/** Builds */\n', "Ada", "Builds"],
  ['const fs = require("fs");\n// Ada\n', "Ada", ""],
  ["const MOST = 3;\n// Ada\n\n/** Builds */\n", "Ada", "Builds"],
  ["const MOST = 3;\n/** Builds */\n", "", "Builds"],
  ["const MOST = 3;\n/** Helps */\nfunction helper() {}\n/** Builds */\n", "", "Builds"],
  ["// Ada\nfunction helper() {}\n/** Builds */\n", "Ada", "Builds"],
  ["function helper() {}\n// Ada\n\n/** Builds */\n", "", "Builds"],
  ["// @ts-nocheck\n/** Builds */\n", "Builds", ""],
])("%j above the first function gives the header %j", ([opening, header, documentation]) => {
  const [foundHeader, found] = read(`${opening}export function f() {}`);
  expect([foundHeader, found.split("\n").at(-1)]).toEqual([header, documentation]);
});

test.for([
  ["const f = (a) => a; // Says", "Says"],
  ["function f(a) { return a; } /* Says */", "Says"],
  ["function f(a) { // Says\n return a; }", "Says"],
  ["function f(a): number // Says\n{ return a; }", "Says"],
  ["function f(\n a, // Says\n) { return a; }", "Says"],
  ["const f = wrap(\n// Says\n(a) => a);", "Says"],
  ["function f(a) {\n return a; // Not this\n}", ""],
  ["function f(a) {\n return a;\n} // Not this", ""],
  ["const g = () => 1; // Not this\nconst f = () => 2;", ""],
  ["const f = () => 2;\n// Not this\nconst g = () => 1;", ""],
  ["function f() {}\nexports.f = f; // Not this", ""],
])("%j is documented by %j", ([code, documentation]) => {
  expect(read(`// Ada\n\n${code}`)).toEqual(["Ada", documentation]);
});
