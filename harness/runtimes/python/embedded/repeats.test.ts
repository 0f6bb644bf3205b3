// The proof that a loop never ends: found for the loops of beginners, and never for one that ends.
import { expect, test } from "vitest";
import { load, observe } from "../../../../tests/support/scenarios.ts";
import { DEFAULT_LIMITS, resolveSettings } from "../../../model/settings.ts";
import { openPython } from "../node/index.ts";

async function called(body, above = "") {
  const code = `def f(rows):\n${body.replace(/^/gm, "  ")}\n${above}`;
  const source = { kind: "memory", files: new Map([["work.py", Buffer.from(code)]]) };
  const job = { ...DEFAULT_LIMITS, source, entry: "work.py", format: "python", moduleName: "work", seed: 0 };
  const session = await openPython({ ...job, wanted: { f: ["f"] } }, resolveSettings({}));
  try {
    await session.inspect();
    await load(session, 1000);
    const [seen] = await observe(session, [{ name: "f", args: [[1, 2]] }], 100, 100);
    return { ...seen, spentMs: session.spentMs };
  } finally {
    await session.close();
  }
}

const NODE = "class Node:\n  def __init__(self): self.next = None\n  def size(self): return 1";

test.for([
  ["i = 0\nwhile i < len(rows):\n  if rows[i] == 9: return True", ["i"]],
  ["pass\nwhile True: pass", []],
  ["kept = []\nwhile rows:\n  for it in rows: kept.append(min(it, rows[0]))", ["rows"]],
  ["i = 0\nwhile i < 5: i = (i + 1) % 3", []],
  ["i, n, count = 0, 3, 0\nwhile i < n:\n  count += 1\n  print(f'{i}')", ["i", "n"]],
  ["kept = [[0] * 1000 for _ in range(600)]\nwhile True: kept.append([0] * 1000)", []],
  ["text = ''\nwhile True: text = '#' * 1000 + text", []],
  ["n = 9\nwhile n > 1: half(n)", ["n"], "import math\ndef half(n): return math.floor(n / 2)"],
  ["node, total = Node(), 0\nwhile node: total += node.size()", ["node"], NODE],
  ["n = 1\nwhile n:\n  try: int('x')\n  except ValueError: continue", ["n"]],
])("%s is proved endless long before its limit", async ([body, unchanged, above]) => {
  const { problem, spentMs } = await called(body, above);
  const location = { file: "work.py", line: 3 };
  expect(problem).toEqual({ kind: "timeout", detail: "call", repeats: { unchanged }, location });
  expect(spentMs).toBeLessThan(5);
});

test.for([
  ["it = iter(range(200_000))\nwhile next(it, None) is not None: pass"],
  ["it = (1 for _ in range(200_000))\nwhile next(it, 0): pass"],
  ["for _ in range(50_000):\n  i = 0\n  while i < 3: i += 1"],
  ["for _ in range(50_000): g()", "def g(i=0):\n  while True:\n    if i == 3: return\n    i += 1"],
  ["for _ in zip(range(200_000), g()): pass", "def g():\n  while True: yield"],
  ["while not all([it for it in range(1, 200_000)] and [1]): pass"],
  ["while random.random() > 1e-5: pass", "import random"],
  ["end = time() + 0.002\nwhile time() < end: pass", "from time import time"],
  ["read = io.StringIO('x' * 200_000).read\nwhile read(1): pass", "import io"],
  ["while more(): pass", "n = 0\ndef more():\n  global n\n  n += 1\n  return n < 1e5"],
  ["while more(): pass", "def more(seen=[0]):\n  seen[0] += 1\n  return seen[0] < 1e5"],
  ["n = 0\ndef done(): return n > 1e5\nwhile not done(): n += 1"],
  ["other = rows\nwhile len(other) < 1e5: rows.append(0)"],
  ["while more(): pass", "def more():\n  import random\n  return random.random() > 1e-4"],
  [
    "it = C()\nwhile it: pass",
    "class C:\n  n = 0\n  def __bool__(s):\n    type(s).n += 1\n    return s.n < 5e4",
  ],
  ["kept = []\nwhile id(kept.append(object())) and len(kept) < 1e5: pass"],
  [
    "left = set(range(3000))\nwhile True:\n  it = left.pop(); left.add(it); sum(left)\n  if it == 2999: break\n  it = 0",
  ],
  [
    "a, *ring = [str(10**9) for _ in range(3000)]\nring.append(a)\nwhile ring[0] is not a: ring = [*ring[1:], ring[0]][::-1][::-1]",
  ],
  ["kept = []\ntry:\n  while True: kept.append('x' * 2000 * len(rows))\nexcept MemoryError: kept.clear()"],
  ["i = 0\ntry:\n  while True: i += 1; 1 / (1e5 - i)\nexcept ZeroDivisionError: pass"],
])("%s only seems to stand still, and ends", async ([body, above]) => {
  const { returned, problem, spentMs } = await called(`${body}\nreturn 1`, above);
  expect({ returned, problem }).toEqual({ returned: 1 });
  // It ran for long enough to be looked at.
  expect(spentMs).toBeGreaterThan(0);
});
