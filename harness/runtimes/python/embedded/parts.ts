// What the embedded runtime is made of.
import { NETWORKX } from "../advice.ts";

/** The names of its files, in `dist/python` and among a page's assets. */
export const PARTS = {
  engine: "engine.wasm",
  /** The standard library, with bytecode for its usual modules. */
  library: "library.zip",
  /** The engine's memory, with Python started and the driver imported. */
  snapshot: "snapshot.bin",
  /** Takes the place of the last two, where the build could not make them. */
  librarySources: "library-sources.zip",
  /** Only in a copy that is handed out. */
  networkx: "networkx.zip",
  nodeWorker: "worker.cjs",
  browserWorker: "browser-worker.js",
  licences: "LICENCES.txt",
  /** Tells this build from any other. */
  digest: "digest.txt",
} as const;

/** Turns the plain snapshot into the one with networkx. */
export const PRELOAD_NETWORKX = `preload(["${NETWORKX}"])`;

/** These, and what they import, are compiled ahead. Any other module is compiled when it is imported. */
export const IMPORT_USUAL_MODULES =
  `import (argparse, array, ast, asyncio, bisect, calendar, copy, csv, dataclasses,
  datetime, decimal, difflib, doctest, enum, fractions, graphlib, hashlib, heapq, importlib.metadata,
  importlib.util, inspect, json, logging, numbers, pathlib, pickle, platform, pprint, queue, random, secrets,
  shutil, statistics, string, subprocess, tempfile, textwrap, timeit, traceback, typing, unittest,
  unittest.mock, uuid)`.replace(/[()\n]/g, "");

/** Not compressed, since every way of handing an archive out compresses it, and with a fixed date. */
export const ZIP_OPTIONS = { level: 0, mtime: new Date(2000, 0) } as const;
