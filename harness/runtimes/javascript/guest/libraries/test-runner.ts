import { ignore } from "../world.ts";

type Action = (...args: unknown[]) => unknown;

const REGISTERING = ["test", "it", "describe", "suite", "before", "after", "beforeEach", "afterEach"];

/** Node runs registered tests after the module has loaded, so they never decide whether it loads. */
export function makeTestRunner(): unknown {
  const register = (): object => Object.assign(async () => {}, { skip: ignore, only: ignore, todo: ignore });
  const members = Object.fromEntries(REGISTERING.map((name) => [name, register()]));
  return Object.assign(register(), members, { mock: makeMocker() });
}

/** Mocks also work outside a test, where a self-test may use one to see what is printed. */
function makeMocker(): object {
  const restorers: (() => void)[] = [];
  const restoreAll = (): void => {
    for (const restore of restorers.splice(0).reverse()) restore();
  };
  return {
    fn: (original: Action = ignore, standIn = original) => spy(standIn, ignore),
    method(holder: Record<string, Action>, name: string, standIn?: Action): Action {
      const original = holder[name] ?? ignore;
      const restore = (): void => void Object.assign(holder, { [name]: original });
      restorers.push(restore);
      holder[name] = spy(standIn ?? original, restore);
      return holder[name];
    },
    reset: restoreAll,
    restoreAll,
  };
}

function spy(action: Action, restore: () => void): Action {
  const calls: { arguments: unknown[]; result: unknown }[] = [];
  function spying(this: unknown, ...args: unknown[]): unknown {
    const result = action.apply(this, args);
    calls.push({ arguments: args, result });
    return result;
  }
  const resetCalls = (): void => void calls.splice(0);
  return Object.assign(spying, { mock: { calls, callCount: () => calls.length, resetCalls, restore } });
}
