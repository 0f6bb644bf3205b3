// Runs a file as a program, and statements in the scope of one.
import type { Scenario } from "../../../model/scenario.ts";
import { type Briefing, GUEST_ROOT } from "./bridge.ts";
import { effects, failure, isSurvivable } from "./calls.ts";
import { encode } from "./encode.ts";
import { type Found, holdersOf } from "./exports.ts";
import type { Loader } from "./modules.ts";
import { create, defineProperty, keys } from "./primordials.ts";
import { halt } from "./problems.ts";
import { announceExit, type Process, statusOf } from "./process.ts";
import { beginRecording, pauseRecording } from "./trace/recorder.ts";
import type { World } from "./world.ts";

/** Returns when Node would end, and throws what would have crashed it. */
export function runProgram(
  world: World,
  loader: Loader,
  process: Process,
  entry: string,
  args: string[],
): string {
  const { loop } = world;
  process.argv.splice(1, Infinity, `${GUEST_ROOT}/${entry}`, ...args);
  loop.onError = (error) => {
    if (!process.emit("uncaughtException", error)) throw error;
  };
  loop.onRejection = (reason, promise) =>
    void (process.emit("unhandledRejection", reason, promise) || loop.onError(reason));
  try {
    loader.loadMain(entry, process);
  } catch (error) {
    loop.onError(error);
  }
  loop.run(true);
  world.keyboard.finish();
  loop.run(true);
  if (process.emit("beforeExit", statusOf(process))) loop.run(true);
  announceExit(process);
  return `{"exitCode":${statusOf(process)}${effects(world)}}`;
}

/** See `source/statement.ts`. The result is a list, which holds the value of an expression. */
type Statement = (...args: unknown[]) => () => unknown[] | undefined | Promise<unknown[] | undefined>;

/** The entry file's own names, its exports, and each wanted export by any of its spellings. */
export function scopeOf(loader: Loader, { entry, wanted }: Briefing, found: Record<string, Found>): object {
  const scope = create(null);
  const module = loader.modules[entry];
  if (module === undefined) return scope;
  const offer = (name: string, get: () => unknown): unknown =>
    defineProperty(scope, name, { get, configurable: true });
  const holders = holdersOf(module).reverse();
  for (const [name, { value }] of Object.entries(found))
    for (const spelling of [name, ...(wanted[name] ?? [])]) offer(spelling, () => value);
  for (const holder of holders) {
    // `export default class Name {}`
    if (holder instanceof Function) offer(holder.name, () => holder);
    for (const name of keys(holder)) offer(name, () => holder[name]);
  }
  // What is exported under a name comes before a variable that merely shares it, unless they are the same.
  for (const [name, variable] of Object.entries(Object.getOwnPropertyDescriptors(module.variables?.() ?? {})))
    if (!(name in scope) || isSameValue(() => scope[name], variable.get))
      defineProperty(scope, name, variable);
  return scope;
}

function isSameValue(read: () => unknown, readOther: (() => unknown) | undefined): boolean {
  try {
    return read() === readOther?.();
  } catch {
    // Loading never reached it.
    return false;
  }
}

export function evaluate(
  world: World,
  { statements, survivesErrors }: Extract<Scenario, { do: "evaluate" }>,
  scope: object,
  surroundings: unknown[],
  seen: string[],
): void {
  const { host, loop, terminal } = world;
  const declare = (variables: object): unknown =>
    Object.defineProperties(scope, Object.getOwnPropertyDescriptors(variables));
  loop.onRejection = loop.onError;
  for (let index = 0; index < statements.length && !host.mark(); index++) {
    terminal.reset(false);
    const statement = (host.statement(statements[index] as string) as Statement | undefined) ?? halt();
    if (index === statements.length - 1) beginRecording();
    try {
      const running = statement(scope, declare, ...surroundings)();
      const result = (running instanceof Promise ? loop.settle(running) : running) as unknown[] | undefined;
      loop.run(false);
      pauseRecording();
      seen[index] = `{${`${result ? `,"returned":${encode(result[0])}` : ""}${effects(world)}`.slice(1)}}`;
    } catch (thrown) {
      seen[index] = failure(world, thrown);
      if (!survivesErrors || !isSurvivable(seen[index] as string)) return;
    }
  }
}
