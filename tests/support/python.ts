// Runs scenarios on some Python code, in either runtime.
import { DEFAULT_LIMITS, resolveSettings } from "../../harness/model/settings.ts";
import { openPython } from "../../harness/runtimes/python/node/index.ts";
import { need, pythons } from "./needs.ts";

/** `choose` names the machine's Python, or none for the embedded one. The first file is the entry. */
function pythonRuntime(name: string, choose) {
  async function run(context, code, ...scenarios) {
    const texts = Object.entries(typeof code === "string" ? { "lab.py": code } : code);
    const source = { kind: "memory", files: new Map(texts.map(([path, text]) => [path, Buffer.from(text)])) };
    const [[entry]] = texts;
    const format = entry.endsWith(".ipynb") ? "notebook" : "python";
    const traced = scenarios.some(({ record }) => record !== undefined);
    const wanted = { f: ["f"], g: ["g"] };
    const job = { ...DEFAULT_LIMITS, source, entry, format, traced, moduleName: "work", wanted, seed: 0 };
    const session = await openPython(job, resolveSettings({ python: choose(context) }));
    try {
      const { problem } = await session.inspect();
      if (problem !== undefined) return [{ observations: [{ problem }] }];
      const results = [];
      for (const scenario of scenarios)
        results.push(...(await session.run([scenario], { limitMs: 30_000, totalMs: 60_000 })));
      return results;
    } finally {
      await session.close();
    }
  }
  const observe = async (...args) => (await run(...args)).flatMap(({ observations }) => observations);
  return { name, run, observe };
}

export const pythonRuntimes = [
  pythonRuntime("embedded Python", () => undefined),
  pythonRuntime("the machine's Python", (context) => need(context, "python")),
];

/** The embedded Python, and each that the machine has. */
export function everyPythonRuntime() {
  // A bare name is most often one of those that have a path.
  const distinct = pythons().filter((python, index) => index === 0 || python.includes("/"));
  return [pythonRuntimes[0], ...distinct.map((python) => pythonRuntime(python, () => python))];
}
