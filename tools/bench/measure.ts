import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";

export type Command = [file: string, ...args: string[]];

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Rejects if the command ends with another status: a run that did not do its job is no measurement. */
export async function run([file, ...args]: Command, cwd: string, status = 0): Promise<void> {
  const { exitCode, all } = await execa(file, args, { cwd, stdin: "ignore", all: true, reject: false });
  if (exitCode !== status) throw new Error(`${args.join(" ")} ended with ${exitCode}:\n${all}`);
}

/** The most resident memory, in MB, that a command and its descendants held at once. Linux only. */
export async function peakMegabytes([file, ...args]: Command, cwd: string): Promise<number> {
  const child = execa(file, args, { cwd, stdin: "ignore" });
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, residentBytes(String(child.pid)));
  }, 100);
  await child.finally(() => clearInterval(sampler));
  return peak / 1e6;
}

function residentBytes(pid: string): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    // It ended between two reads.
    return 0;
  }
}

/** The median time from saving a file to a watcher's next report of 10. */
export async function secondsToRegrade([program, ...args]: Command, file: string): Promise<number> {
  const child = execa(program, args, { cwd: dirname(file), reject: false });
  const lines = child[Symbol.asyncIterator]();
  const nextReport = async (): Promise<void> => {
    for (let line = await lines.next(); !line.done; line = await lines.next())
      if (line.value.includes("Score: 10/10")) return;
    throw new Error("The watcher ended.");
  };
  const times: number[] = [];
  await nextReport();
  while (times.length < 11) {
    await setTimeout(300);
    appendFileSync(file, "\n");
    times.push(await secondsFor(nextReport));
  }
  child.kill();
  return median(times);
}

export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? Number.NaN;
}

/** The medians of measurements that take turns, so that a change in the machine's load hits them all. */
export async function interleaved(
  rounds: number,
  measurements: (() => Promise<number>)[],
): Promise<number[]> {
  const times = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measurements.entries()) times[index]?.push(await measure());
  return times.map(median);
}
