import { expect, test } from "vitest";
import { wrap } from "./layout.ts";

test.for(['" 1"', '"1 "'])("no line ends inside %s, at any width", (quoted) => {
  for (let width = 20; width < 45; width++) {
    const lines = wrap(`What becomes of the typed text ${quoted} and of others?`, "", width);
    expect(lines.filter((line) => line.includes(quoted))).toHaveLength(1);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(width);
  }
});
