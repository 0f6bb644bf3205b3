// Adds the public names of the Node that runs it to those that the sandbox knows: `node tools/run.js tools/node-names.ts`.
// They are kept in the repository, so that a report does not depend on the Node that built nimgrade.
import { readFileSync, writeFileSync } from "node:fs";
import { namesInNode } from "./node-names/walk.ts";

const FILE = "harness/runtimes/javascript/guest/node-names.json";

const known: Record<string, string> = JSON.parse(readFileSync(FILE, "utf8"));
for (const [path, names] of Object.entries(await namesInNode())) {
  const old = known[path] ?? "=";
  if (names.startsWith("=")) known[path] ??= names;
  else
    known[path] = [...new Set(`${old.startsWith("=") ? names : old} ${names}`.split(" "))].sort().join(" ");
}
writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(Object.entries(known).sort()), null, 2)}\n`);
