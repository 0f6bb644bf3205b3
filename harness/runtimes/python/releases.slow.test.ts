// Compares the embedded Python with the machine's. No difference between them may bring about a zero.
// UPDATE_GOLDEN=1 rewrites the driver's table of differences, which takes every Python that `.ci/run` names.
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { need } from "../../../tests/support/needs.ts";
import { everyPythonRuntime } from "../../../tests/support/python.ts";

const SURVEY = readFileSync(new URL("driver_tests/survey.py", import.meta.url), "utf8");
const TABLE = new URL("nimgrade_driver/release_table.py", import.meta.url);
const IMPORT = { do: "import" };
const [embedded, ...natives] = everyPythonRuntime();

const linesOf = (text, separator) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(separator));

/** What each Python has and allows, the oldest first. */
async function surveyAll(context) {
  const ask = async (runtime, statement, files) =>
    (await runtime.observe(context, SURVEY, IMPORT, { do: "evaluate", statements: [statement], files }))[0];
  const modules = new Set();
  for (const runtime of natives)
    for (const name of (await ask(runtime, "list_modules()", {})).written["modules.txt"].split("\n"))
      modules.add(name);
  const surveys = [];
  for (const runtime of [embedded, ...natives]) {
    const { returned, written, problem } = await ask(runtime, "survey()", {
      "modules.txt": [...modules].join("\n"),
    });
    expect(problem, runtime.name).toBeUndefined();
    const names = new Map();
    for (const [owner, ...own] of linesOf(written["names.txt"], " "))
      names.set(owner, new Set([...(names.get(owner) ?? []), ...own]));
    const calls = new Map(
      linesOf(written["calls.txt"], "\t").map(([name, outcomes, ...errors]) => [
        name,
        [...outcomes].map((it) => errors[it.charCodeAt(0) - "1".charCodeAt(0)]),
      ]),
    );
    surveys.push({ release: returned, names, calls });
  }
  return surveys.sort((a, b) => a.release.localeCompare(b.release, "en", { numeric: true }));
}

/** Each name that some Python lacks, and each error that some would not raise, with the newest where it works. */
function differencesOf(surveys) {
  const [names, calls] = [new Map(), new Map()];
  for (const working of surveys) {
    for (const other of surveys) {
      for (const [owner, own] of working.names)
        for (const name of own)
          if (other.names.get(owner)?.has(name) === false) names.set(`${owner} ${name}`, working.release);
      for (const [name, errors] of working.calls)
        for (const [index, error] of (other.calls.get(name) ?? []).entries())
          if (error !== undefined && errors[index] === undefined)
            calls.set(`${name.split(".").at(-1)} ${error.replace(/\d+/g, "N")}`, working.release);
    }
  }
  return { names, calls };
}

function tableOf({ names, calls }) {
  const rows = (differences) =>
    [...differences].map(([key, release]) => key.replace(" ", ` ${release} `)).sort();
  const grouped = new Map();
  for (const [owner, release, name] of rows(names).map((row) => row.split(" ")))
    grouped.set(
      `${owner} ${release}`,
      `${grouped.get(`${owner} ${release}`) ?? `${owner} ${release}`} ${name}`,
    );
  return `"""What not every Python has or allows, with the newest that does. releases.slow.test.ts writes this file."""
# ruff: noqa: E501, W291

# A module or class, a release, and names.
NAMES = r"""
${[...grouped.values()].join("\n")}
"""

# A function, a release, and what another says to a call that works there.
CALLS = r"""
${rows(calls).join("\n")}
"""
`;
}

test("the driver knows every name and call that only some Pythons have", {
  timeout: 300_000,
}, async (context) => {
  need(context, "python");
  const surveys = await surveyAll(context);
  const differences = differencesOf(surveys);
  if (process.env.UPDATE_GOLDEN) writeFileSync(TABLE, tableOf(differences));
  const known = new Set(
    linesOf(readFileSync(TABLE, "utf8"), " ").flatMap(([owner, , ...rest]) =>
      [...rest, rest.join(" ")].map((it) => `${owner} ${it}`),
    ),
  );
  const found = [...differences.names.keys(), ...differences.calls.keys()];
  expect(found.length).toBeGreaterThan(100);
  expect(found.filter((it) => !known.has(it))).toEqual([]);

  const own = surveys.at(-1).names;
  const absent = [...new Set(surveys.flatMap(({ names }) => [...names.keys()]))].filter(
    (it) => !own.has(it) && !it.includes(":"),
  );
  const code = absent.map((name, index) => `def f${index}():\n  import ${name} as it\n  it.use()\n`).join("");
  const uses = absent.map((_, index) => ({ do: "evaluate", statements: [`f${index}()`] }));
  const kinds = (await embedded.observe(context, code, IMPORT, ...uses)).map(({ problem }) => problem.kind);
  expect(absent).toContain("tkinter");
  expect(absent.filter((_, index) => kinds[index] !== "missing-package")).toEqual([]);
});

/** Each works in some Python on a 64-bit Linux. */
const RIGHT = [
  "random.randint(0, 4 / 2)",
  "random.sample({1, 2}, 1)",
  "random.seed(datetime.datetime(2026, 1, 1))",
  "math.factorial(6 / 2)",
  "collections.Iterable",
  "from collections import Mapping as it; it.get",
  "class Test(unittest.TestCase): pass\n  Test().assertEquals(1, 1)",
  "@dataclasses.dataclass\n  class A: pass\n  @dataclasses.dataclass\n  class B: a: A = A()",
  "re.match('a(?i)', 'A')",
  "open(__file__, 'rU')",
  "asyncio.Queue(loop=None)",
  "bool(NotImplemented)",
  "asyncio.get_event_loop()",
  "copy.copy(itertools.count())",
  "int | None",
  "zip([], [], strict=True)",
  "dataclasses.dataclass(slots=True)",
  "bisect.bisect([1], 1, key=abs)",
  "class Node:\n    def link(self, other: Node): pass",
  "itertools.batched([1], 1)",
  "(5).bit_count()",
  "ExceptionGroup",
  "assert sys.maxsize > 8 * 10**9",
  "from sys import platform as it; assert (it, platform.system()) == ('linux', 'Linux')",
  "len(range(10**10))",
  "random.choice(range(10**10))",
  "next(itertools.islice('a', sys.maxsize))",
  "csv.field_size_limit(sys.maxsize)",
  "array.array('l', [10**10])",
  "struct.pack('l', 10**10)",
  "'a b'.split(' ', 10**10)",
  "collections.deque(maxlen=10**10)",
  "try: zoneinfo.ZoneInfo('Asia/Tokyo')\n  except: assert False",
  "assert zoneinfo.available_timezones()",
  "os.environ['TZ'] = 'JST-9'; time.tzset(); assert time.localtime(0).tm_hour == 9",
  "locale.setlocale(locale.LC_ALL, 'de_DE.UTF-8'); assert f'{1.5:n}' == '1,5'",
  "locale.setlocale(locale.LC_ALL, ''); locale.currency(1)",
  "subprocess.run(['clear'])",
  "signal.alarm(0)",
];

const WRONG = [
  "range(4 / 2)",
  "random.randint(1, 'a')",
  "random.randrange(0)",
  "random.randInt",
  "[].push",
  "class Path: pass\n  Path().link_to",
  "@dataclasses.dataclass\n  class B: a: list = []",
  "undefined",
  "2.0 ** 5000",
];

describe.for([embedded, ...natives])("$name", ({ observe }) => {
  async function kindsOf(context, bodies) {
    const modules = `array asyncio bisect collections copy csv dataclasses datetime itertools locale math os
      platform random re signal struct subprocess sys time unittest zoneinfo`.split(/\s+/);
    const code = `import ${modules.join(", ")}\n${bodies.map((it, n) => `def f${n}():\n  ${it}\n`).join("")}`;
    const uses = bodies.map((_, n) => ({ do: "evaluate", statements: [`f${n}()`] }));
    return (await observe(context, code, IMPORT, ...uses)).map(({ problem }, n) => [bodies[n], problem]);
  }

  test("runs what another Python would, or says what it lacks", async (context) => {
    const seen = await kindsOf(context, RIGHT);
    expect(seen).toHaveLength(RIGHT.length);
    expect(seen.filter(([, problem]) => problem !== undefined && problem.kind !== "unsupported")).toEqual([]);
  });

  test("takes no mistake for a lack", async (context) => {
    const kinds = (await kindsOf(context, WRONG)).map(([body, problem]) => [body, problem?.kind]);
    expect(kinds).toEqual(WRONG.map((body) => [body, "exception"]));
  });
});
