import { afterEach, expect, test, vi } from "vitest";
import { startProgress } from "./progress.ts";

afterEach(() => void vi.useRealTimers());

function written(isTTY) {
  vi.useFakeTimers();
  const texts = [];
  const progress = startProgress(10_000, { isTTY, write: (text) => texts.push(text) });
  for (const done of [1000, 2000, 3000]) {
    vi.advanceTimersByTime(600);
    progress.update(done);
  }
  progress.end();
  return texts;
}

test("a log gets a line once the run proves long", () => {
  expect(written(false)).toEqual(["Played 2,000 of 10,000 games (20%)\n"]);
});

test("a terminal gets one line, rewritten and then cleared", () => {
  expect(written(true).slice(2)).toEqual(["\r\x1b[KPlayed 3,000 of 10,000 games (30%)", "\r\x1b[K"]);
});
