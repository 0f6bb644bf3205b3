import { expect, test } from "vitest";
import { readGraph } from "./forms.ts";

const EDGES = [
  ["n-2", "n-1"],
  ["n-2", "n-0"],
  ["n-1", "n-0"],
];
const NODES = ["n-2", "n-1", "n-0"];
const SOUGHT = { nodes: NODES, edges: EDGES };

/** Plain data as a runtime encodes it. */
function encode(it) {
  if (Array.isArray(it)) return it.map(encode);
  if (it instanceof Set) return { is: "set", items: [...it].map(encode) };
  if (typeof it !== "object" || it === null) return it;
  return {
    is: "keyed",
    type: "Object",
    entries: (it instanceof Map ? [...it] : Object.entries(it)).map(([key, item]) => [key, encode(item)]),
  };
}

const after = (node) => EDGES.filter(([from]) => from === node).map(([, to]) => to);
const before = (node) => EDGES.filter(([, to]) => to === node).map(([from]) => from);
const byNode = (held) => Object.fromEntries(NODES.map((node) => [node, held(node)]));
const read = (value) => readGraph(encode(value), "javascript", SOUGHT);

test.for(
  Object.entries({
    "lists of successors": byNode(after),
    "sets of successors": byNode((it) => new Set(after(it))),
    "successors with data": byNode((it) => Object.fromEntries(after(it).map((to) => [to, { score: 0 }]))),
    "successors as edges": byNode((from) => after(from).map((to) => ({ from, to, score: 0 }))),
    "successors as pairs with a weight": byNode((it) => after(it).map((to) => [to, 0])),
    "successors by label": byNode((it) => ({ take1: after(it)[0] ?? null, take2: after(it)[1] ?? null })),
    "a table of booleans": byNode((it) =>
      Object.fromEntries(NODES.map((to) => [to, after(it).includes(to)])),
    ),
    "a record for each node": byNode((id) => ({ id, left: 2, parents: before(id), children: after(id) })),
    "a list of pairs": EDGES,
    "a score for each pair": new Map(EDGES.map((edge) => [edge, 0])),
    "a list of nodes with successors": NODES.map((it) => [it, after(it)]),
    "a list of records": NODES.map((name) => ({ name, next: after(name) })),
    "nodes and edges": { nodes: NODES, edges: EDGES },
    "a pair of nodes and edges": [NODES, EDGES],
    "a pair of successors and nodes": [byNode(after), new Set(NODES)],
    "a matrix beside its nodes": {
      labels: NODES,
      matrix: NODES.map((from) => NODES.map((to) => Number(after(from).includes(to)))),
    },
    "edges from and to": {
      nodes: new Set(NODES),
      edges: EDGES.map(([from, to]) => ({ from, to, weight: 0 })),
    },
    "nodes and links": {
      nodes: NODES.map((id) => ({ id })),
      links: EDGES.map(([source, target]) => ({ source, target })),
    },
    "fields under data": {
      elements: {
        nodes: NODES.map((id) => ({ data: { id } })),
        edges: EDGES.map(([source, target]) => ({ data: { source, target } })),
      },
    },
    "links by place": {
      directed: true,
      nodes: NODES.map((id) => ({ id })),
      links: EDGES.map(([from, to]) => ({ source: NODES.indexOf(from), target: NODES.indexOf(to) })),
    },
    "links between records": {
      links: EDGES.map(([from, to]) => ({ source: { id: from }, target: { id: to } })),
    },
    "edges as a map": { nodes: NODES, edges: byNode(after) },
    "an object that holds a map": { start: "n-2", pred: byNode(before), adjacency: byNode(after) },
    "nodes that hold their successors": { nodes: byNode((id) => ({ id, next: after(id) })) },
  }),
)("reads %s", ([, value]) => {
  const { nodes, edges } = read(value);
  expect(edges).toEqual(EDGES);
  expect(new Set(nodes)).toEqual(new Set(NODES));
});

test("a stray node or edge is kept, whatever the form", () => {
  expect(read({ nodes: [...NODES, "n--1"], edges: EDGES }).nodes).toContain("n--1");
  expect(read({ states: [...NODES, "n--1"], adjacency: byNode(after) }).nodes).toContain("n--1");
  expect(read({ "n-1": { one: "n-0", two: "n--1" } }).edges).toContainEqual(["n-1", "n--1"]);
  expect(read({ held: byNode(before) }).edges).toContainEqual(["n-0", "n-1"]);
});

test.for([
  { predecessors: byNode(after), successors: byNode(before) },
  { _inEdges: byNode(after), table: byNode(before) },
  { nachfolger: byNode(before), vorgaenger: byNode(after) },
  byNode((id) => ({ id, parents: after(id), kids: before(id) })),
])("a reversed graph is not mended by its table of predecessors: %#", (value) => {
  expect(new Set(read(value).edges)).toEqual(new Set(EDGES.map((edge) => edge.toReversed())));
});

test("nodes that are plain words need no graph to compare with", () => {
  expect(readGraph(encode({ home: ["shop"], shop: [] }), "python").edges).toEqual([["home", "shop"]]);
});

test.for([
  [7, "is a number, not a graph"],
  [NODES, 'is a list with "n-2" in it, which does not join two nodes'],
  [{ "n-2": "n-1" }, 'maps "n-2" to "n-1", which is not a list'],
  [{ size: 3 }, "has no field that holds a graph"],
])("%j is no graph", ([value, why]) => {
  expect(read(value)).toBe(why);
});
