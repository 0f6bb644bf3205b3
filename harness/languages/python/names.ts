// What Python calls things.
import type { Names } from "../profile.ts";

export const PYTHON_NAMES: Names = {
  builtIns:
    `print input range len list dict set tuple int float str bool enumerate zip sorted reversed sum min max
    abs round any all map filter open isinstance type ord chr divmod pow next iter bin hex oct repr format frozenset
    bytes callable complex getattr setattr hasattr hash id object property staticmethod classmethod super slice
    issubclass eval exec exit quit vars globals locals True False None`.split(/\s+/),
  members:
    `append extend insert remove pop index count copy sort reverse clear join split strip format replace
    isdigit isdecimal isnumeric isalpha isascii startswith endswith lower upper keys values items get update setdefault
    choice choices randint randrange random shuffle sample deepcopy add_node add_edge add_nodes_from add_edges_from
    successors neighbors nodes edges DiGraph`.split(/\s+/),
  foreign: {
    true: "True",
    false: "False",
    none: "None",
    null: "None",
    console: "print",
    length: "len",
    ".len": "len",
    ".add": ".append",
    ".contains": "in",
    ".repeat": "*",
    ".slice": "[:]",
  },
  basicModules: ["sys"],
  lacks: [],
  counterparts: {
    "console.log": ["print"],
    "Math.max": ["max"],
    "Math.min": ["min"],
    "Math.abs": ["abs", "fabs"],
    "Math.round": ["round"],
    "Math.floor": ["floor"],
    "Math.ceil": ["ceil"],
    "Math.sqrt": ["sqrt", "isqrt"],
    "Math.pow": ["pow"],
    "Math.random": ["random"],
    Number: ["int", "float"],
    parseInt: ["int"],
    parseFloat: ["float"],
    String: ["str"],
    Set: ["set"],
    Map: ["dict"],
    structuredClone: ["deepcopy"],
    ".length": ["len"],
    ".size": ["len"],
    ".toString": ["str"],
    ".push": [".append"],
    ".sort": [".sort", "sorted"],
    ".toSorted": ["sorted"],
    ".reverse": [".reverse", "reversed"],
    ".toReversed": ["reversed"],
    ".includes": ["in"],
    ".has": ["in"],
    ".indexOf": [".index", ".find"],
    ".slice": ["slice"],
    ".map": ["map"],
    ".filter": ["filter"],
    ".reduce": ["reduce"],
    ".some": ["any"],
    ".every": ["all"],
    ".forEach": ["for"],
    ".trim": [".strip"],
    ".toUpperCase": [".upper"],
    ".toLowerCase": [".lower"],
    ".startsWith": [".startswith"],
    ".endsWith": [".endswith"],
    ".replaceAll": [".replace"],
    ".join": [".join"],
    ".split": [".split"],
    ".pop": [".pop"],
    ".replace": [".replace"],
  },
};
