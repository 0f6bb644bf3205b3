// What becomes of a session when its thread is slow, starved or lost. The threads and the clocks are made up.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Disturbance } from "../../model/fault.ts";
import { threadPool } from "./pool.ts";

const PATIENCE_MS = 1000;

beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers().restoreAllMocks());

/** A load that its thread answers only when told to. */
async function startLoad({ hasProcessorClock = true } = {}) {
  const clocks = { wall: 0, processor: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => clocks.wall);
  const thread = {
    post: (request) => request.do === "open" && thread.reply({ result: "null", spentMs: 0 }),
    listen: (reply, die) => Object.assign(thread, { reply, die }),
    callsBegun: () => 0,
    processorMs: hasProcessorClock ? () => clocks.processor : undefined,
    end: async () => {},
  };
  const pool = threadPool({ startThread: () => thread, setup() {}, size: 1, patienceMs: () => PATIENCE_MS });
  const outcome = (await pool.open({}, undefined))
    .run([{ do: "import" }], { limitMs: 10, totalMs: 10 })
    .catch((error) => error);
  /** Lets the watchdog look so many times, with this much time on each clock between. */
  async function tick(times, wall, processor) {
    for (let left = times; left > 0; left--) {
      clocks.wall += wall;
      clocks.processor += processor;
      await vi.advanceTimersByTimeAsync(100);
    }
  }
  await tick(2, 0, 0);
  return { thread, outcome, tick };
}

test("code that uses up its processor time has timed out", async () => {
  const { outcome, tick } = await startLoad();
  await tick(12, 100, 100);
  expect((await outcome)[0].loaded.problem).toEqual({ kind: "timeout", detail: "call" });
});

test.for([
  ["a process that is stopped for an hour", 1, 3_600_000, 0],
  ["a machine that is twenty times overloaded", 100, 100, 5],
])("%s costs the code nothing", async ([, times, wall, processor]) => {
  const { thread, outcome, tick } = await startLoad();
  await tick(times, wall, processor);
  thread.reply({ result: '"loaded"', spentMs: 1 });
  expect(await outcome).toEqual(["loaded"]);
});

test("a thread that gets no processor time is a disturbance", async () => {
  const { outcome, tick } = await startLoad();
  await tick(120, 500, 0);
  expect(await outcome).toBeInstanceOf(Disturbance);
});

test("where only the wall clock can be read, an overrun is a disturbance", async () => {
  const { outcome, tick } = await startLoad({ hasProcessorClock: false });
  await tick(12, 100, 0);
  expect(await outcome).toBeInstanceOf(Disturbance);
});

test("the loss of a thread is no problem of the code's", async () => {
  const { thread, outcome } = await startLoad();
  const loss = new Disturbance("lost");
  thread.die(loss);
  expect(await outcome).toBe(loss);
});
