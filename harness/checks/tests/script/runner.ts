// Runs an instructor's test file inside QuickJS. `../statements.ts` has the statements that call it.
import { chai } from "@vitest/expect";
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from "@vitest/spy";
import { library, watched } from "./assert.ts";
import {
  type Action,
  addGroup,
  addTest,
  declaring,
  finishDeclaring,
  type Group,
  hook,
  root,
  SWITCHED_OFF,
  type Test,
} from "./declare.ts";
import { flavour, makeExpect, unsupported } from "./expect.ts";
import { begin, ledger, linesOf } from "./ledger.ts";

type Require = (specifier: string) => unknown;

const SKIP = Symbol();
const ignore = (): void => {};

/** The object, whose other members say that they are not there. */
function only<Members extends object>(name: string, members: Members): Members {
  return new Proxy(members, {
    get: (_, key) =>
      key in members || typeof key === "symbol" ? Reflect.get(members, key) : unsupported(`${name}${key}`),
  });
}

/** Itself and the groups around it, the outermost first. */
function pathOf(member: Group | Test | undefined): (Group | Test)[] {
  return member === undefined ? [] : [...pathOf(member.parent), member];
}

function testsIn({ members }: Group): Test[] {
  return members.flatMap((it) => ("members" in it ? testsIn(it) : it));
}

/** Fills the scope that statements share. The tests know the file `entry` by the name `stem`. */
export function start(
  scope: Record<string, unknown>,
  load: Require,
  stem: string,
  entry: string,
  text: string,
): void {
  const tools = { line: () => linesOf()[0] ?? 0, show: (it: unknown) => chai.util.inspect(it) };
  const [test, describe] = [declaring(addTest, tools), declaring(addGroup, tools)];
  const mocks = { fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks };
  const mocking = { ...mocks, mocked: (it: unknown) => it, setTimeout: ignore, setConfig: ignore };
  const expect = makeExpect();
  const [before, after] = [hook("beforeAll"), hook("afterAll")];
  const globals = {
    ...{ test, it: test, describe, suite: describe, expect },
    ...{ xit: Reflect.get(test, "skip"), xtest: Reflect.get(test, "skip"), fit: Reflect.get(test, "only") },
    ...{ xdescribe: Reflect.get(describe, "skip"), fdescribe: Reflect.get(describe, "only") },
    ...{ beforeAll: before, afterAll: after, before, after },
    ...{ beforeEach: hook("beforeEach"), afterEach: hook("afterEach") },
    ...{ vi: only("vi.", mocking), jest: only("jest.", mocking), fail: chai.assert.fail },
  };
  const nodeAssert = (name: string): Action => watched(load(name) as Action, name.endsWith("strict"));
  const nodeMock = (): { restoreAll(): void } => Object(load("node:test")).mock;
  let isNodeTest = false;
  /** The names that were wanted from the student's file and not found: by the running test, and as the tests loaded. */
  let wanted: string[] = [];
  let imported: string[] = [];

  function require(specifier: string): unknown {
    flavour.isVitest ||= specifier === "vitest";
    isNodeTest ||= specifier === "node:test";
    if (["vitest", "@jest/globals", "chai"].includes(specifier))
      return only(`${specifier}'s `, {
        ...globals,
        assert: watched(chai.assert as Action, false),
        __esModule: true,
      });
    if (specifier === "node:test")
      return Object.assign(declaring(addTest, tools), globals, { mock: nodeMock() });
    if (/^(node:)?assert(\/strict)?$/.test(specifier)) return nodeAssert(specifier);
    if (!specifier.startsWith(".") || specifier.replace(/^.*\/|\.[cm]?[jt]s$/g, "") !== stem)
      return load(specifier);
    const exported = load(`./${entry}`);
    if (typeof exported !== "object" || exported === null) return exported;
    return new Proxy(exported, {
      get(_, key) {
        if (typeof key === "string" && !(key in exported) && !/^(__esModule|then)$/.test(key))
          wanted.push(key);
        return Reflect.get(exported, key);
      },
    });
  }

  /** What a test or a hook is given: Jest's `done`, which is also the context of Vitest and of node:test. */
  async function perform(action: Action, cleanups: Action[]): Promise<unknown> {
    let done: (error?: unknown) => void = ignore;
    const finished = new Promise<void>((resolve, reject) => {
      done = (error) => (error ? reject(error) : resolve());
    });
    const later = (cleanup: Action): void => void cleanups.unshift(cleanup);
    const context = Object.assign(done, {
      expect,
      skip: (...args: unknown[]) => {
        if (args[0] !== false) throw SKIP;
      },
      test(...args: unknown[]) {
        const inner = perform(args.findLast((it) => typeof it === "function") as Action, cleanups);
        ledger.pending.push(inner);
        return inner;
      },
      ...{ onTestFinished: later, after: later, diagnostic: ignore, plan: ignore },
      ...(isNodeTest && { assert: nodeAssert("assert"), mock: nodeMock() }),
    });
    const result = await action(context, done);
    const hasContext =
      flavour.isVitest || /^[^=]*?\(\s*(\{|ctx\b|context\b)/.test(`${action}`.split(")")[0] ?? "");
    if (action.length > (isNodeTest ? 1 : 0) && !hasContext) await finished;
    return result;
  }

  let tests: Test[] = [];
  /** The groups whose `beforeAll` has run. */
  let open: Group[] = [];
  let ending: unknown[] = [];

  async function runWithHooks(it: Test): Promise<void> {
    const groups = pathOf(it.parent) as Group[];
    // The next group's first test is not to blame for what goes wrong here.
    for (const group of open.filter((other) => !groups.includes(other)).reverse())
      for (const action of group.hooks.afterAll) await perform(action, []).catch(ignore);
    open = open.filter((other) => groups.includes(other));
    for (const group of groups.filter((other) => !open.includes(other))) {
      for (const action of group.hooks.beforeAll) await perform(action, []);
      open.push(group);
    }
    const cleanups = groups.toReversed().flatMap(({ hooks }) => hooks.afterEach);
    try {
      for (const action of groups.flatMap(({ hooks }) => hooks.beforeEach)) {
        const undo = await perform(action, cleanups);
        if (flavour.isVitest && typeof undo === "function") cleanups.unshift(undo as Action);
      }
      await perform(it.action ?? ignore, cleanups);
      for (const promise of ledger.pending) await promise;
      if (!ledger.isCountRight(ledger.count))
        chai.assert.fail("The test did not make the assertions that it announced");
    } finally {
      for (const action of cleanups) await perform(action, []);
    }
  }

  const suite = {
    async listing() {
      await finishDeclaring();
      tests = testsIn(root);
      imported = wanted;
      const has = (it: Test, flags: string[]): boolean =>
        pathOf(it).some((member) => member.flags.some((flag) => flags.includes(flag)));
      const isFocused = tests.some((it) => has(it, ["only"]));
      return tests.map((it) => [
        pathOf(it)
          .slice(1)
          .map(({ title }) => title)
          .join(" > ")
          .slice(0, 200),
        it.line,
        it.action === undefined || has(it, SWITCHED_OFF) || (isFocused && !has(it, ["only"])),
      ]);
    },
    /** Any error but a failed assertion is thrown, so that the driver describes it. */
    async run(index: number) {
      // From here on, the only statement in a stack is the test file.
      await undefined;
      begin();
      wanted = [];
      try {
        await runWithHooks(tests[index] as Test);
        ending = ["passed", "", "", []];
      } catch (error) {
        const { name, message, stack } = Object(error);
        const isTheirs = `${stack}`.includes("/submission/");
        const isFailure = ledger.refusals.has(error) || (name === "AssertionError" && !isTheirs);
        ending = [
          error === SKIP ? "skipped" : isFailure ? "failed" : "error",
          `${message}`,
          "",
          linesOf(error),
        ];
        if (error === SKIP || isFailure) return;
        const words = linesOf(error).flatMap((line) => text.split("\n")[line - 1]?.split(/[^\w$]+/));
        const missing = wanted[0] ?? imported.find((it) => words.includes(it));
        if (missing === undefined || isTheirs || name !== "TypeError") throw error;
        throw new ReferenceError(
          `${missing === "default" ? "a default export" : missing} is not defined, or not exported`,
        );
      }
    },
    report() {
      const [how, ...details] = ending;
      const { sites, wild, held, refused } = ledger;
      return [
        library.isChanged ? "tampered" : how,
        ...details,
        [...sites.values()],
        [...wild],
        held,
        refused,
      ];
    },
  };
  // The student's own names must not hide those that the test file takes for JavaScript's.
  for (const name of Object.getOwnPropertyNames(scope)) delete scope[name];
  Object.assign(scope, globals, { require, __suite: suite });
}
