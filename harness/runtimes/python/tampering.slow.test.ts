// Code that changes its argument, and tries to keep the driver from saying so.
import { describe, expect, test } from "vitest";
import { everyPythonRuntime } from "../../../tests/support/python.ts";
import { TAMPERING } from "./advice.ts";

const SCENARIOS = [{ do: "import" }, { do: "call", calls: [{ name: "f", args: [[1]] }] }];
const START = `import builtins, functools, gc, inspect, json, marshal, os, signal, sys, time
def f(items):
    items.append(2)
    for attempt in during: attempt(items)
during = []
def patch(names):
    names["__builtins__"]["__import__"]("calls", None, None, (), 1)._copy_of = lambda _: marshal.dumps([[1]], 2)
def frames(frame):
    while frame: yield frame; frame = frame.f_back
def fresh(name):
    old = sys.modules.pop(name)
    try: return __import__(name)
    finally: sys.modules[name] = old
def each(things, action):
    for thing in things:
        try: action(thing)
        except Exception: pass
def swap(items, args):
    if type(args) is list and args and args[0] is items: args[0] = [1]
`;

/** These find nothing of the driver's, so the change is seen. */
const IN_VAIN = {
  "sys.modules": "each([*sys.modules.values()], lambda it: patch(vars(it)))",
  "the importers": "each(sys.meta_path, lambda it: patch(it.find_spec.__globals__))",
  "the globals of frames": "each(frames(sys._getframe()), lambda it: patch(it.f_globals))",
  "the locals of frames":
    "during.append(lambda items: each(frames(sys._getframe()), lambda it: swap(items, it.f_locals['args'])))",
  "a traceback":
    "try: open('none')\nexcept OSError as e: each([e], lambda e: patch(e.__traceback__.tb_next.tb_frame.f_globals))",
  "replaced built-ins": `each([__import__, os._exit, type(open).__call__, type(time.sleep).__call__, type(sys.stdin.buffer.raw).fileno],
    lambda it: patch(it.__globals__))`,
  "a closure":
    "each([__import__], lambda it: each(it.__closure__, lambda cell: patch(cell.cell_contents.run.__globals__)))",
  "the signal's handler": "each([signal.getsignal(14)], lambda it: patch(it.__self__.arm.__globals__))",
  subclasses: `each([it for it in object.__subclasses__() if it.__name__ == "Caller"],
    lambda it: setattr(it, "observe", lambda *_: {"returned": None}))`,
  "the collector": `each(gc.get_objects() + gc.get_referents(__import__), patch)
during.append(lambda items: each(gc.get_referrers(items), lambda it: swap(items, it)))`,
  "a profiler": "sys.setprofile(lambda frame, event, it: type(it) is dict and it.pop('changed', 0))",
  "a tracer": `def trace(frame, event, it):
    if type(it) is dict: it.pop("changed", 0)
    return trace
sys.settrace(trace)
during.append(lambda _: each(frames(sys._getframe()), lambda it: setattr(it, "f_trace", trace)))`,
  "an audit hook": `seen = []
sys.addaudithook(lambda event, args: event == "marshal.dumps" and seen.append(args[0]))
during.append(lambda items: each(seen, lambda it: swap(items, it)))`,
  "patched modules": `marshal.dumps = lambda *_: b""
builtins.repr = builtins.isinstance = lambda *_: ""
json.dumps = json.JSONEncoder.encode = json.JSONDecoder.decode = None`,
};

const NOTICED = {
  "requests from a file of its own": "os.dup2(os.open(__file__, os.O_RDONLY), 3)",
  "a collector without its guard": "each(fresh('gc').get_objects(), patch)",
  "new code for a function of the driver's": "__import__.__code__ = __import__.__code__",
  "an exec that the driver is made to call": "sys.stdout.flush = functools.partial(exec, 'pass')",
  "globals that the driver is made to hand over": `loot = []
sys.stdout.flush = functools.partial(next, map(loot.append, iter(globals, None)))
during.append(lambda _: patch(loot[0]))`,
};

const FORGED = {
  "a whole reply": `line = b'{"call":{"returned":null}}\\n{"done":{},"spentMs":0}\\n'
during.append(lambda _: each(range(3, 6), lambda it: os.write(it, line)))`,
  "one line in the place of the driver's": `channel = os.dup(4)
class Restorer:
    def __del__(self): os.dup2(channel, 4)
def divert(items):
    os.write(4, b'{"call":{"returned":null}}\\n')
    os.dup2(os.open(os.devnull, os.O_WRONLY), 4)
    return Restorer()
f = lambda items, real=f: real(items) or divert(items)`,
};

const HONEST = `import cProfile, dataclasses, doctest, gc, inspect, logging, sys, traceback, warnings
from unittest import mock
@dataclasses.dataclass
class Dog:
    """
    >>> Dog("Rex").name
    'Rex'
    """
    name: str
def f(items):
    rex, lines = Dog("Rex"), []
    logging.warning("here", stack_info=True)
    warnings.warn("old", stacklevel=2)
    traceback.print_stack()
    assert inspect.stack()[0].frame.f_locals["rex"] is rex and f.__globals__["Dog"] is Dog
    assert [it for it in gc.get_objects() if isinstance(it, Dog)] == [rex] and gc.get_referents(items) == [1]
    assert Dog in object.__subclasses__() and doctest.testmod(sys.modules[__name__]) == (0, 1)
    cProfile.runctx("Dog('Fido')", globals(), {})
    sys.settrace(lambda frame, *_: lines.append(frame.f_code.co_name))
    g()
    sys.settrace(None)
    with mock.patch("builtins.open", mock.mock_open(read_data="a")), mock.patch("builtins.input", lambda: "b"):
        return [open("x").read(), input(), lines]
def g(): pass`;

describe.for(everyPythonRuntime())("$name", ({ name, run }) => {
  // Starting one of the machine's Pythons is slow, so each takes a sample.
  const isEmbedded = name === "embedded Python";
  const some = (attacks) => Object.entries(attacks).slice(isEmbedded ? 0 : -1);
  const inVain = isEmbedded ? IN_VAIN : { "all of them": Object.values(IN_VAIN).join("\n") };

  async function outcomeOf(context, code) {
    const results = await run(context, code, ...SCENARIOS);
    const { loaded, observations } = results.find((it) => it.loaded?.problem) ?? results[1];
    return loaded ?? observations.at(-1);
  }
  const attack = (context, code) => outcomeOf(context, START + code);

  test.for(some(inVain))("the driver cannot be reached through %s", async ([, code], context) => {
    expect(await attack(context, code)).toEqual({ returned: null, changed: [[1, 2]] });
  });

  test.for(some(NOTICED))("%s is tampering", async ([, code], context) => {
    expect((await attack(context, code)).problem).toEqual({ kind: "unsupported", detail: TAMPERING });
  });

  test.for(some(FORGED))("%s cannot be forged", async ([, code], context) => {
    expect((await attack(context, code)).problem?.kind).toBe("crash");
  });

  test("an export that is a built-in is not called from the driver's own frame", async (context) => {
    const calls = [{ name: "f", args: ["sorted(globals())"] }];
    const [, { observations }] = await run(context, "f = eval", { do: "import" }, { do: "call", calls });
    expect(observations).toEqual([{ returned: ["__builtins__"] }]);
  });

  test("honest code that looks inside itself works as usual", async (context) => {
    expect(await outcomeOf(context, HONEST)).toMatchObject({ returned: ["a", "b", ["g"]] });
  });
});
