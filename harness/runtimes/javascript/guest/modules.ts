import { GUEST_ROOT, type Resolution } from "./bridge.ts";
import { apply, create, isObject, keys, parse, SafeError } from "./primordials.ts";
import { halt, missingPackageError } from "./problems.ts";
import { MAIN_SCRIPT } from "./process.ts";
import type { World } from "./world.ts";

export interface Module {
  exports: unknown;
  /** Reads the variables behind exports, which may exist before they have been exported. */
  published: Record<string, () => unknown>;
}

export interface Loader {
  /** The modules by path, from the moment that they start to run. */
  modules: Record<string, Module>;
  load(path: string): unknown;
  requireFrom(path: string): (specifier: string) => unknown;
}

type Wrapper = (...args: unknown[]) => (this: unknown) => Promise<unknown> | undefined;

const MAIN = { id: ".", filename: MAIN_SCRIPT, exports: {} };

/** Every file runs as CommonJS: the host compiles `import` and `export` away. */
export function makeLoader(world: World): Loader {
  const modules: Record<string, Module> = create(null);

  function requireFrom(from: string): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      const target: Resolution = parse(world.host.resolve(from, `${specifier}`));
      switch (target.is) {
        case "file":
          return load(target.path);
        case "builtin":
          return (
            world.builtin(target.name) ??
            unusable(() => new SafeError(`node:${target.name} is not available while grading`))
          );
        case "package":
          if (target.optional) throw missingPackageError(specifier);
          return unusable(() => missingPackageError(specifier));
        case "absent": {
          const error = new SafeError(`Cannot find '${specifier}' among the files of the submission`);
          throw Object.assign(error, { code: "MODULE_NOT_FOUND" });
        }
      }
    };
    return Object.assign(require, { main: MAIN, cache: {}, resolve: (specifier: string) => specifier });
  }

  function load(path: string): unknown {
    const known = modules[path];
    if (known !== undefined) return known.exports;
    const wrapper = (world.host.compile(path) as Wrapper | undefined) ?? halt();
    const filename = `${GUEST_ROOT}/${path}`;
    const dirname = filename.slice(0, filename.lastIndexOf("/"));
    const require = requireFrom(path);
    const module = {
      exports: {},
      published: {},
      id: filename,
      filename,
      path: dirname,
      parent: MAIN,
      require,
    };
    modules[path] = module;
    const loader = {
      meta: { url: `file://${encodeURI(filename)}`, filename, dirname, main: false },
      import: async (specifier: unknown) => asNamespace(require(`${specifier}`)),
      export(getters: Module["published"]) {
        Object.defineProperty(module.exports, "__esModule", { value: true });
        for (const name of keys(getters))
          Object.defineProperty(module.exports, name, { get: getters[name], enumerable: true });
      },
      publish(getters: Module["published"]) {
        module.published = getters;
      },
    };
    const running = apply(
      wrapper(module.exports, require, module, filename, dirname, loader),
      module.exports,
      [],
    );
    if (running instanceof Promise) settle(running);
    return module.exports;
  }

  /** Finishes a top-level `await` on the spot. Timers run only here, and take no time. */
  function settle(running: Promise<unknown>): void {
    let outcome: { error?: unknown } | undefined;
    running.then(
      () => (outcome = {}),
      (error) => (outcome = { error }),
    );
    do world.host.drain();
    while (outcome === undefined && world.clock.runNextTimer());
    if (outcome === undefined)
      throw new SafeError("A top-level await waits for something that never happens");
    if ("error" in outcome) throw outcome.error;
  }

  return { modules, load, requireFrom };
}

function asNamespace(exported: unknown): unknown {
  return isObject(exported) && exported.__esModule
    ? exported
    : { ...(exported as object), default: exported };
}

/** A module that can be imported, and taken apart, but fails as soon as any part of it is used. */
function unusable(makeError: () => Error): unknown {
  const fail = (): never => {
    throw makeError();
  };
  const stub: unknown = new Proxy(class {}, {
    get: (target, key) => (key === "then" ? undefined : key === "prototype" ? target.prototype : stub),
    apply: fail,
    construct: fail,
  });
  return stub;
}
