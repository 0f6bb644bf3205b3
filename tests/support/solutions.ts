// Searches what is handed to students for the built-in solutions.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect } from "vitest";
import { reference } from "./cli.ts";

const IDS = ["lab02", "activity8"];

/** Code without its names, numbers and spaces, since a build shortens names and fills in constants. */
const shapeOf = (code) => code.replace(/(?<![.\w$])[\w$]+/g, "_").replace(/\s+/g, "");
const minified = (code) => transformSync(code, { loader: "ts", minify: true }).code;

function found(text) {
  const functions = IDS.flatMap((id) => reference(`${id}/nim.ts`).match(/^(export function|for) .*?^}/gms));
  const shapes = functions
    .map(minified)
    .map((code) => shapeOf(code.slice(code.indexOf("{") + 1, code.lastIndexOf("}"))))
    .filter((shape) => shape.length > 30);
  const lines = IDS.flatMap((id) => [reference(`${id}/nim.ts`), reference(`${id}/nim.py`)]).flatMap((code) =>
    code.match(/(?<=^ +)(return|if|for|while) .{25,}/gm),
  );
  const shape = shapeOf(text);
  const isThere = (line) => text.includes(line) || text.includes(JSON.stringify(line).slice(1, -1));
  return [...shapes.filter((it) => shape.includes(it)), ...lines.filter(isThere)];
}

export function filesIn(folder) {
  const items = readdirSync(folder, { recursive: true, withFileTypes: true });
  return items.filter((item) => item.isFile()).map((item) => join(item.parentPath, item.name));
}

/** The pieces of a reference that a folder's files hold: as written, inside JSON, or as a build would write them. */
export function solutionLinesIn(folder) {
  // The search must be one that finds the solutions where they are.
  expect(found(minified(reference("lab02/nim.ts"))).length).toBeGreaterThanOrEqual(3);
  expect(found(JSON.stringify(reference("lab02/nim.py"))).length).toBeGreaterThanOrEqual(3);
  const contents = filesIn(folder).map((path) => readFileSync(path));
  const text = contents.filter((bytes) => !bytes.subarray(0, 1000).includes(0)).join("\n");
  expect(text).not.toMatch(/sourceMappingURL=data:application\/json;base64,\w/);
  return found(text);
}
