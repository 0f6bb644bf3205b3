// Reads a directed graph from any of the plain ways to write one down.

import { profileOf } from "../../languages/profile.ts";
import { describeType, show } from "../../languages/show.ts";
import type { Language } from "../../model/report.ts";
import { entriesOf, isNothing, itemsOf, type Value, withBareNumbers } from "../../model/value.ts";
import type { Graph, Words } from "./rule.ts";

/** A graph as it was written. Its nodes may be anything, and those that only edges name are among them. */
export interface RawGraph {
  nodes: Value[];
  edges: [Value, Value][];
}

/** A graph, or the end of a sentence that says why a value is none. */
type Reading = RawGraph | string;
type Entries = [Value, Value][];

interface Reader {
  language: Language;
  /** What is being looked for. It only settles which part of a value is meant, and never mends a graph. */
  sought: Graph;
  names: Set<Value>;
}

const NODES_FIELD = /^_*(nodes|vertices|states)$/i;
const EDGES_FIELD = /^_*(edges|links|arcs)$/i;
const NAME_FIELD = /^_*(id|name|key|label|node|state|value)$/i;
const FROM_FIELD = /^_*(from|source|src|start|parent|u$)/i;
const TO_FIELD = /^_*(to$|to_|to[A-Z]|[Tt]arget|dst|dest|end|next|child|v$)/;
/** A field that leads against the edges. Read like the others, it would mend a graph that is reversed. */
const BACKWARD_FIELD =
  /^(pred|prev|parent|ancestor|back|rev(erse|$|_)|inverse|transpos|incoming|inbound|in($|_|edges|adj)|r_?adj)|_(in|preds?|rev|reversed?)$/;
const FORWARD_FIELD = /^(next|succ|child|neighbo|adj|edges|links|out|to$|targets|forward)/;

/** The forms that `readGraph` knows, for a message. */
export function describeForms(language: Language, { node, edge }: Words): string {
  return [
    `${profileOf(language).map} from each ${node} to a list of the next ${node}s`,
    `a list of ${edge}s, each a pair, {from, to} or {source, target}`,
    `{nodes, edges} or {nodes, links}, where a ${node} may be {id}`,
    "or an object that holds one of these",
  ].join("; ");
}

export function readGraph(
  value: Value,
  language: Language,
  sought: Graph = { nodes: [], edges: [] },
): Reading {
  return read(value, { language, sought, names: new Set(sought.nodes) });
}

function read(value: Value, reader: Reader, nodes: Value[] = []): Reading {
  const [entries, items] = [entriesOf(value), itemsOf(value)];
  if (items !== undefined) {
    const asList = readMatrix(items, nodes) ?? readList(items, reader, nodes);
    return likeliest([asList, ...readParts(items, reader)], reader) ?? asList;
  }
  if (entries === undefined) return `is ${describeType(value, reader.language)}, not a graph`;
  // Each edge with its score.
  if (entries.length > 0 && entries.every(([key]) => isPairOfNames(key)))
    return readList(
      entries.flatMap(([key, it]) => (it === false ? [] : [key])),
      reader,
      nodes,
    );
  const namesItsOwnKey = entries.some(([, next]) =>
    membersOf(next)?.some((it) => entries.some(([key]) => key === it)),
  );
  return isRecord(entries, reader) && (field(entries, EDGES_FIELD) !== undefined || !namesItsOwnKey)
    ? readRecord(entries, reader)
    : readSuccessors(entries, reader);
}

function isPairOfNames(value: Value): boolean {
  const items = itemsOf(value) ?? [];
  return items.length === 2 && items.every((it) => typeof it === "string");
}

function membersOf(value: Value): Value[] | undefined {
  return itemsOf(value) ?? entriesOf(value)?.map(([key]) => key);
}

/** Drawing libraries keep an item's fields under `data`. */
function field(entries: Entries, name: RegExp): Value | undefined {
  const inner = entries.flatMap(([key, it]) => (key === "data" && entriesOf(it)) || []);
  return [...entries, ...inner].find(([key]) => typeof key === "string" && name.test(key))?.[1];
}

/** What the fields hold that may lead along the edges. Those whose names say so come first. */
function forwardFields(entries: Entries): Value[] {
  const says = (name: RegExp, [key]: [Value, Value]): boolean =>
    name.test(
      String(key)
        .replace(/^_+/, "")
        .replace(/(?<=[a-z])[A-Z]/g, "_$&")
        .toLowerCase(),
    );
  return entries
    .filter((it) => !says(BACKWARD_FIELD, it))
    .sort((a, b) => Number(says(FORWARD_FIELD, b)) - Number(says(FORWARD_FIELD, a)))
    .map(([, it]) => it);
}

/** Whether the keys are the names of fields, and not nodes. */
function isRecord(entries: Entries, { names }: Reader): boolean {
  const isWord = (key: Value): boolean =>
    typeof key === "string" && /^[a-z_]+\d?$/i.test(key) && !names.has(key);
  return entries.length > 0 && entries.every(([key]) => isWord(key));
}

/** The node that an item stands for: itself, or the name in `{id}` or in a pair of a name and its data. */
function nodeOf(item: Value, { names }: Reader): Value {
  const entries = entriesOf(item);
  const known = (itemsOf(item) ?? entries?.map(([, it]) => it) ?? []).filter((it) => names.has(it));
  if (known.length === 1) return known[0] ?? item;
  return (entries && (field(entries, TO_FIELD) ?? field(entries, NAME_FIELD))) ?? item;
}

/** An object with fields: one holds the edges, and another may list the nodes. */
function readRecord(entries: Entries, reader: Reader): Reading {
  const listed = field(entries, NODES_FIELD) ?? entries.find(([, it]) => isNodeList(it, reader))?.[1] ?? [];
  const nodes = (membersOf(listed) ?? []).map((item) => ownNameOf(item, reader));
  const edges = field(entries, EDGES_FIELD);
  const readings = (edges === undefined ? forwardFields(entries) : [edges]).map((it) =>
    read(it, reader, nodes),
  );
  const graph = likeliest(readings, reader);
  if (graph !== undefined) return { nodes: [...nodes, ...graph.nodes], edges: graph.edges };
  const [why] = readings;
  return edges !== undefined && typeof why === "string"
    ? `has a field of edges that ${why}`
    : "has no field that holds a graph";
}

/** More than the two ends of an edge, and most of the nodes that are sought. */
function isNodeList(value: Value, { names }: Reader): boolean {
  const known = itemsOf(value)?.filter((it) => names.has(it)) ?? [];
  return known.length > Math.max(2, names.size / 2);
}

/** The pair (nodes, edges), in either order. */
function readParts(items: Value[], reader: Reader): Reading[] {
  const listed = items.length === 2 ? items.find((it) => isNodeList(it, reader)) : undefined;
  if (listed === undefined) return [];
  return [
    readRecord(
      items.map((it) => [it === listed ? "nodes" : "edges", it]),
      reader,
    ),
  ];
}

/** A row and a column for each of the listed nodes, with 1 or true where there is an edge. */
function readMatrix(rows: Value[], nodes: Value[]): RawGraph | undefined {
  const isRow = (row: Value[]): boolean =>
    row.length === nodes.length && row.every((it) => it === 0 || it === 1 || typeof it === "boolean");
  const cells = rows.map((row) => itemsOf(withBareNumbers(row)) ?? []);
  if (nodes.length <= 2 || rows.length !== nodes.length || !cells.every(isRow)) return undefined;
  const edges = nodes.flatMap((from, row) =>
    nodes.filter((_, column) => cells[row]?.[column]).map((to): [Value, Value] => [from, to]),
  );
  return { nodes, edges };
}

/** An object may keep several tables. Direction plays no part in the choice, so of two mirror images the first is taken. */
function likeliest(readings: Reading[], { sought }: Reader): RawGraph | undefined {
  const undirected = (edge: Value[]): string => String(edge.map((it) => JSON.stringify(it)).sort());
  const wanted = new Set(sought.edges.map(undirected));
  const hits = ({ edges }: RawGraph): number =>
    new Set(edges.map(undirected).filter((it) => wanted.has(it))).size;
  return readings
    .filter((it) => typeof it !== "string")
    .sort((a, b) => hits(b) - hits(a) || b.edges.length - a.edges.length)[0];
}

/** A node's record may also name its neighbours, so its own name comes first. */
function ownNameOf(item: Value, reader: Reader): Value {
  const name = field(entriesOf(item) ?? [], NAME_FIELD);
  return typeof name === "string" ? name : nodeOf(item, reader);
}

function readSuccessors(entries: Entries, outer: Reader): Reading {
  const reader = {
    ...outer,
    names: new Set([...outer.names, ...entries.flatMap(([key]) => (typeof key === "string" ? [key] : []))]),
  };
  const edges: Entries = [];
  for (const [from, held] of entries) {
    const targets = successorsIn(held, reader);
    if (targets === undefined)
      return `maps ${show(from, reader.language)} to ${show(held, reader.language)}, which is not a list`;
    edges.push(...targets.map((to): [Value, Value] => [from, to]));
  }
  return { nodes: [...entries.map(([from]) => from), ...edges.flat()], edges };
}

function successorsIn(held: Value, reader: Reader): Value[] | undefined {
  if (isNothing(held)) return [];
  const entries = entriesOf(held);
  if (entries === undefined) return itemsOf(held)?.map((item) => targetOf(item, reader));
  if (entries.some(([key]) => reader.names.has(key)))
    return entries.flatMap(([key, it]) => (it === false ? [] : [key]));
  // A node's record, with a list of its successors among its fields.
  const list = forwardFields(entries).find((it) => membersOf(it) !== undefined);
  if (isRecord(entries, reader) && list !== undefined) return successorsIn(list, reader);
  // A successor under the label of the edge that leads to it.
  const labelled = entries.filter(([key, it]) => !isNothing(it) && !NAME_FIELD.test(String(key)));
  const isByLabel = labelled.length === 0 || labelled.some(([, it]) => reader.names.has(it));
  if (isByLabel) return labelled.flatMap(([, it]) => (typeof it === "string" ? [it] : []));
  return isRecord(entries, reader) ? [] : entries.map(([key]) => key);
}

/** A successor may be given as the edge that leads to it, or as its record. */
function targetOf(item: Value, reader: Reader): Value {
  const to = field(entriesOf(item) ?? [], TO_FIELD);
  return typeof to === "string" ? to : ownNameOf(item, reader);
}

/** A list of edges, or of nodes that each have their successors. */
function readList(items: Value[], reader: Reader, nodes: Value[]): Reading {
  const edges = items.map((item) => edgeOf(item, reader, nodes));
  if (edges.every((edge) => edge !== undefined)) return { nodes: edges.flat(), edges };
  const entries = items.map((item): [Value, Value] | undefined => {
    if (field(entriesOf(item) ?? [], NAME_FIELD) !== undefined) return [ownNameOf(item, reader), item];
    const [from, held, ...rest] = itemsOf(item) ?? [];
    return typeof from === "string" && held !== undefined && rest.length === 0 ? [from, held] : undefined;
  });
  if (entries.every((entry) => entry !== undefined)) return readSuccessors(entries, reader);
  return `is a list with ${show(items[edges.indexOf(undefined)] ?? null, reader.language)} in it, which does not join two nodes`;
}

function edgeOf(item: Value, reader: Reader, nodes: Value[]): [Value, Value] | undefined {
  const entries = entriesOf(item);
  const [from, to] = entries ? [field(entries, FROM_FIELD), field(entries, TO_FIELD)] : (itemsOf(item) ?? []);
  if (from === undefined || to === undefined) return undefined;
  if (typeof from === "string" && typeof to !== "string") return undefined;
  // An end may be a place in the list of nodes.
  const end = (it: Value): Value =>
    typeof it === "number" && typeof nodes[it] === "string" ? nodes[it] : ownNameOf(it, reader);
  return [end(from), end(to)];
}
