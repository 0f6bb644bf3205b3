// Adds the public names of the Node that runs it to those that the sandbox knows: `node tools/run.js tools/node-names.ts`.
// They are kept in the repository, so that a report does not depend on the Node that built nimgrade.
// With `--print`, it only prints this Node's.
import fs from "node:fs";
import { createRequire, Module } from "node:module";
import { devNull } from "node:os";
import readline from "node:readline";
import tty from "node:tty";

const FILE = "harness/runtimes/javascript/guest/node-names.json";

/** Any other module is absent as a whole. */
const IMITATED = [
  ..."assert assert/strict buffer console crypto events fs fs/promises module os path path/posix".split(" "),
  ..."perf_hooks process readline readline/promises test timers timers/promises tty url util v8".split(" "),
  "worker_threads",
  "stream/consumers",
];

/** What these hold depends on the machine. */
const DATA = /\.(env|config|cache|stdin|stdout|stderr)$/;
const DEEPEST = 3;

const load = createRequire(import.meta.url);

/** Objects that are made, and not named. */
async function samples(): Promise<Record<string, object>> {
  const handle = await fs.promises.open(devNull);
  await handle.close();
  const lines = readline.createInterface(fs.createReadStream(devNull));
  lines.close();
  return {
    require: load,
    module: new Module(""),
    "crypto.Hash": load("node:crypto").createHash("md5"),
    "fs.Dirent": fs.readdirSync("/", { withFileTypes: true })[0] as object,
    "fs.FileHandle": handle,
    "fs.ReadStream": fs.createReadStream(devNull),
    "fs.Stats": fs.statSync(devNull),
    "fs.WriteStream": fs.createWriteStream(devNull),
    "readline.Interface": lines,
    Timeout: setTimeout(() => {}).unref(),
    "tty.ReadStream": tty.ReadStream.prototype,
    "tty.WriteStream": tty.WriteStream.prototype,
  };
}

/** A prototype's getters want an instance, so they are not called. */
function read(holder: object, name: string): unknown {
  try {
    if (!Object.hasOwn(holder, "constructor")) return Reflect.get(holder, name);
  } catch {
    // This Node was built without it.
  }
  for (let it = holder; it; it = Object.getPrototypeOf(it))
    if (Object.hasOwn(it, name)) return Object.getOwnPropertyDescriptor(it, name)?.value;
  return undefined;
}

function publicNamesOf(value: object): string[] {
  const names = new Set<string>();
  for (let it = value; it && (it === value || ![Object.prototype, Function.prototype].includes(it)); ) {
    for (const name of Object.getOwnPropertyNames(it)) names.add(name);
    it = Object.getPrototypeOf(it);
  }
  const isOfEveryFunction = (name: string): boolean =>
    typeof value === "function" && name in Function.prototype;
  return [...names].filter(
    (name) => /^[a-z$][\w$]*$/i.test(name) && name !== "constructor" && !isOfEveryFunction(name),
  );
}

/**
 * The names at each path, parted by spaces. A function's ends in a bracket. For an object that is listed under
 * another path, there is that path after an equals sign.
 */
async function namesInNode(): Promise<Record<string, string>> {
  const made = await samples();
  const queue: [path: string, value: object, depth: number][] = [
    ["globalThis", globalThis, 0],
    ...IMITATED.map((name): [string, object, number] => [`node:${name}`, load(`node:${name}`), DEEPEST - 1]),
    ...Object.entries(made).map(([path, value]): [string, object, number] => [path, value, DEEPEST]),
  ];
  const paths = new Map<object, string>();
  const listed: Record<string, string> = {};
  for (const [path, value, depth] of queue) {
    const first = paths.get(value);
    if (first !== undefined && first !== path && first in listed) listed[path] = `=${first}`;
    if (first !== undefined) continue;
    paths.set(value, path);
    const names = publicNamesOf(value).flatMap((name) => {
      const [inner, held] = [depth === 0 ? name : `${path}.${name}`, read(value, name)];
      const isHolder = Object(held) === held && (!Array.isArray(held) || name === "prototype");
      if (name === "prototype" && (!isHolder || publicNamesOf(held as object).length === 0)) return [];
      if (isHolder && depth < DEEPEST && !DATA.test(inner) && !path.endsWith(".prototype"))
        queue.push([inner, held as object, depth + 1]);
      return [typeof held === "function" ? `${name}(` : name];
    });
    if (names.length > 0) listed[path] = names.sort().join(" ");
  }
  return listed;
}

function add(found: Record<string, string>): void {
  const known: Record<string, string> = JSON.parse(fs.readFileSync(FILE, "utf8"));
  for (const [path, names] of Object.entries(found)) {
    const old = known[path] ?? "=";
    if (names.startsWith("=")) known[path] ??= names;
    else
      known[path] = [...new Set(`${old.startsWith("=") ? names : old} ${names}`.split(" "))].sort().join(" ");
  }
  fs.writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(Object.entries(known).sort()), null, 2)}\n`);
}

if (process.argv.includes("--print")) console.log(JSON.stringify(await namesInNode()));
else add(await namesInNode());
