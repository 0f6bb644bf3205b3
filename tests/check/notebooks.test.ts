import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { need, pythonsWithNetworkx } from "../support/needs.ts";
import { gradeFiles, notebook, PY, verdictOf } from "../support/submissions.ts";

const GRAPH = "import networkx as nx\nG = nx.DiGraph()";
const MOVES = '[(f"p{p}-{m}", f"p{3-p}-{m-t}") for p in (1, 2) for m in range(11) for t in (1, 2) if t <= m]';
const FILL = `G.add_edges_from(${MOVES}, score=0)`;
const PLAY = `import random
def generateGamePath():
    path = ["p1-10"]
    while G[path[-1]]:
        path.append(random.choice(list(G[path[-1]])))
    return path`;
const SIMULATE = "for _ in range(10**9):\n    generateGamePath()";
/** The solution to lab02 without its header. */
const BODY = PY.slice(PY.indexOf("MOST_TAKES"));

function gradeCells(context: TestContext, cells: string[], others: Record<string, string> = {}) {
  need(context, "networkx");
  return gradeFiles({ "Nim Game.ipynb": notebook(...cells), ...others }, { assignment: "activity8" });
}

test.for(
  Object.entries({
    "a helper that fills its argument": [
      GRAPH,
      `def fill(g):\n    g.add_edges_from(${MOVES})`,
      "fill(G)",
      PLAY,
    ],
    "a second name for the graph": [GRAPH, "H = G", `H.add_edges_from(${MOVES})`, PLAY],
    "a timed statement": [GRAPH, `%time ${FILL}`, PLAY],
    "an error in the cell that fills the graph": [GRAPH, `print(G.node)\n${FILL}`, PLAY],
    "drawing with packages that are absent": [GRAPH, FILL, "import no_plots as p\np.draw(G)", PLAY],
    "the simulation in the function's cell": [GRAPH, FILL, `${PLAY}\n${SIMULATE}`],
    "a repair before the simulation": [GRAPH, FILL, 'G.add_node("x")', PLAY, 'G.remove_node("x")', SIMULATE],
    "pruning after the simulation": [GRAPH, FILL, PLAY, SIMULATE, "G.remove_edges_from(list(G.edges))"],
    "relabelling after it": [GRAPH, FILL, PLAY, SIMULATE, "G = nx.convert_node_labels_to_integers(G)"],
    "a counter that is only added to": [
      "count = 0",
      GRAPH,
      `for move in ${MOVES}:\n    count += 1\n    G.add_edge(*move)`,
      PLAY,
    ],
    "an export that reuses names": [GRAPH, FILL, PLAY, 'list = []\nG = {}\nopen("../res/graph.json", "w")'],
    "a loop that reuses a name after the simulation": [
      GRAPH,
      FILL,
      'start = "p1-10"',
      PLAY.replace('"p1-10"', "start"),
      SIMULATE,
      "for start in G: pass",
    ],
    "pruning after a simulation in a function": [
      GRAPH,
      FILL,
      PLAY,
      "def train(): generateGamePath()",
      "train()",
      "G.clear()",
    ],
    "the simulation above the graph": [PLAY, SIMULATE, GRAPH, FILL],
    "moves added in a last cell": [GRAPH, PLAY, SIMULATE, FILL],
    "a mended graph in the last cell": [GRAPH, FILL, 'G.add_node("x")', PLAY, SIMULATE, 'G.remove_node("x")'],
    "a question that reuses a name": [
      "n = 11",
      GRAPH,
      FILL.replace("range(11)", "range(n)"),
      "n = input()",
      PLAY,
    ],
    "a magic over two lines": [`!pip install networkx \\\n    matplotlib\n${GRAPH}`, FILL, PLAY],
    "a drawing in the function that fills the graph": [
      GRAPH,
      `def build():\n    nx.draw(G)\n    ${FILL}`,
      "build()",
      PLAY,
    ],
    "a graph that exec fills": [GRAPH, `exec('''${FILL}''')`, PLAY],
    "a file that one cell saves and the next reads": [
      GRAPH,
      `with open("moves", "w") as file: file.write(repr(${MOVES}))`,
      'G.add_edges_from(eval(open("moves").read()))',
      PLAY,
    ],
    "a graph that is gathered from games": [
      GRAPH,
      `moves = nx.DiGraph(${MOVES})`,
      PLAY.replaceAll("G[", "moves["),
      "for _ in range(10**9):\n    nx.add_path(G, generateGamePath())",
    ],
    "an awaited function": [GRAPH, `async def fill():\n    ${FILL}`, "await fill()", PLAY],
    "pasted prompts": [
      GRAPH,
      `>>> if True:\n...     ${FILL.replaceAll("\n", "\n... ")}\n...\n>>> len(G)`,
      PLAY,
    ],
    "the last output as its graph": [GRAPH, `nx.DiGraph(${MOVES})`, "print('ready')", "G = _", PLAY],
    "an underscore of its own": [GRAPH, `_ = ${MOVES}`, "len(G)", "G.add_edges_from(_)", PLAY],
    "its cells in reverse": [PLAY, FILL, GRAPH],
    "a bigger game after the simulation": [GRAPH, FILL, PLAY, SIMULATE, GRAPH, FILL.replace("11", "22")],
    "Jupyter's own functions": [
      GRAPH,
      `def build():\n    display(G)\n    get_ipython().system("ls")\n    ${FILL}`,
      "build()",
      PLAY,
    ],
    "a module that it writes and then runs": [`%%writefile build.py\n${GRAPH}\n${FILL}`, "%run build", PLAY],
    "cells that ask, wait and exit": [GRAPH, FILL, PLAY, "print(G, input())", "await nothing", "exit()"],
  }),
)("a notebook scores 10 with %s", async ([, cells], context) => {
  expect(verdictOf(await gradeCells(context, cells))).toBe(10);
});

test("the course's notebook scores 10 with each networkx that is installed", async (context) => {
  need(context, "networkx");
  for (const python of pythonsWithNetworkx()) {
    const report = await check(packagePath("fixtures/activity8/right/course-shape-ipynb"), [
      "--python",
      python,
    ]);
    expect(verdictOf(report), python).toBe(10);
  }
});

test("a later cell that replaces the function is the one that counts", async (context) => {
  const cells = [GRAPH, FILL, PLAY, SIMULATE, PLAY.replace("return path", "return path[1:]")];
  expect((await gradeCells(context, cells)).score).toBe(0);
});

test("an illegal move that a last cell adds through a helper counts", async (context) => {
  const cells = [GRAPH, FILL, PLAY, SIMULATE, "def add(a, b): G.add_edge(a, b)", 'add("p1-10", "p2-7")'];
  expect((await gradeCells(context, cells)).score).toBe(0);
});

test("an error names the cell and the line", async (context) => {
  const cells = [GRAPH, FILL, PLAY.replace("path.append", "path.push")];
  const [{ failure }] = failedChecks(await gradeCells(context, cells));
  expect(failure.location).toEqual({ file: "Nim Game.ipynb", cell: 3, line: 5 });
  expect(failure.frame).toMatch(/> 5 \| +path\.push/);
});

test("a syntax error in a needed cell is the failure", async (context) => {
  const cells = [GRAPH, FILL, PLAY.replace("():", "()")];
  const [{ failure }] = failedChecks(await gradeCells(context, cells));
  expect(failure).toMatchObject({ kind: "syntax-error", location: { cell: 3, line: 2 } });
});

test.for(
  Object.entries({
    "IPython's display": [
      "from IPython.display import *",
      BODY.replace("print(BAR)", "clear_output(); print(BAR)"),
    ],
    "stacked cell magics": [`%%capture\n%%time\n${BODY}`],
    "lines that ask for help": [`${BODY}\nBAR[0]?\nBAR.*up*??\n?BAR\n%time?`],
  }),
)("a notebook for lab02 scores 10 with %s, and is not said to fail", async ([, cells]) => {
  const report = await gradeFiles({ "nim.ipynb": notebook("# Pat Pine", ...cells) }, { assignment: "lab02" });
  expect([verdictOf(report), report.advice.map(({ id }) => id)]).toEqual([10, ["file-name"]]);
});

test.for<[string, string[], number, string]>([
  ["passes only out of order", [FILL, GRAPH, PLAY], 1, "NameError: name 'G'"],
  ["tries its function too early", [GRAPH, FILL, "generateGamePath()", PLAY], 3, "NameError"],
  ["goes on after an error", [GRAPH, "G.add_node()", `exec(${JSON.stringify(FILL)})`, PLAY], 2, "TypeError"],
])("a notebook that %s scores 10, and is told so", async ([, cells, cell, words], context) => {
  const { score, advice } = await gradeCells(context, cells);
  const told = { message: expect.stringContaining(words), location: expect.objectContaining({ cell }) };
  expect([score, advice]).toEqual([10, expect.arrayContaining([expect.objectContaining(told)])]);
});

test("a file that is not a notebook is told so", async () => {
  const report = await gradeFiles({ "Nim Game.ipynb": PLAY }, { assignment: "activity8" });
  expect([report.score, verdictOf(report)]).toEqual([0, expect.stringContaining("is not a notebook")]);
});

test("%run takes in another notebook, which may run the first in turn", async (context) => {
  const other = notebook(GRAPH, FILL, '%run "Nim Game.ipynb"');
  expect(verdictOf(await gradeCells(context, ["%run ./parts.ipynb", PLAY], { "parts.ipynb": other }))).toBe(
    10,
  );
});

test("%%writefile replaces the file that was handed in", async (context) => {
  const cells = ["%%writefile rules.py\nN = 12", "from rules import N", GRAPH, FILL.replace("11", "N"), PLAY];
  expect((await gradeCells(context, cells, { "rules.py": "N = 11" })).score).toBe(0);
});

test("a failure that a line for the shell may explain names it", async (context) => {
  const cells = [GRAPH, "!python make.py > moves", 'G.add_edges_from(open("moves"))', PLAY];
  const [{ failure }] = failedChecks(await gradeCells(context, cells));
  expect(failure.hint).toContain("!python make.py > moves");
});

test.for<[string, object, string, number | null]>([
  ["that fails has no grade", { language_info: { version: "2.7.13" } }, "xrange", null],
  ["that works scores 10", { language_info: { version: "2.7.13" } }, "range", 10],
  ["is known by its kernel too", { kernelspec: { name: "python2" } }, "xrange", null],
  [
    "that was last run with Python 3 keeps its 0",
    { kernelspec: { name: "python2" }, language_info: { version: "3.12.1" } },
    "xrange",
    0,
  ],
])("a Python 2 notebook %s", async ([, metadata, range, score], context) => {
  need(context, "networkx");
  const saved = { ...JSON.parse(notebook(GRAPH, FILL.replace("range", range), PLAY)), metadata };
  const report = await gradeFiles({ "Nim Game.ipynb": JSON.stringify(saved) }, { assignment: "activity8" });
  expect(report.score).toBe(score);
  if (score === null) expect(report.error?.message).toMatch(/last run with Python 2.*xrange/s);
});

const STUB = "def generateGamePath():\n    pass";

test.for([
  ["an old stub below the work", [PLAY, STUB], [4, 3], "cell 4 ran before cell 3"],
  ["a harmful cell that was never run", ['G.remove_node("p1-10")', PLAY], [null, 3], "cell 3 was not run"],
  ["a stub that was also run last", [STUB, PLAY, STUB], [4, 3, 5], undefined],
])("a notebook with %s scores 0, and a person is told if it passed as it was run", async (given, context) => {
  need(context, "networkx");
  const [, cells, counts, told] = given;
  const saved = JSON.parse(notebook(GRAPH, FILL, ...cells));
  for (const [index, count] of [1, 2, ...counts].entries()) saved.cells[index].execution_count = count;
  const out = join(folderWith(), "out");
  await nimgrade([
    "batch",
    folderWith({ "ann/nim.ipynb": JSON.stringify(saved) }),
    "-a",
    "activity8",
    "--out",
    out,
  ]);
  const [report, review] = ["reports/ann.json", "review.csv"].map((it) =>
    readFileSync(join(out, it), "utf8"),
  );
  expect(JSON.parse(report).score).toBe(0);
  expect(/run-order.*last run, when (.*?)\./.exec(review)?.[1]).toBe(told);
});

test.for<[string, string[], number]>([
  [
    "its header in a text cell and a game in the last",
    ["Pat Pine", BODY, "while not is_over([1]): input()"],
    10,
  ],
  ["the solution under %%writefile", ["", `%%writefile nim.py\n${PY}`], 10],
  ["no header", ["", BODY], 0],
])("a notebook for lab02 with %s", async ([, [text, ...code], score]) => {
  const cells = [{ cell_type: "markdown", source: text }, ...JSON.parse(notebook(...code)).cells];
  expect((await gradeFiles({ "nim.ipynb": JSON.stringify({ cells }) }, { assignment: "lab02" })).score).toBe(
    score,
  );
});
