import { GUEST_ROOT, MAIN_SCRIPT, type Resolution } from "./bridge.ts";
import { revealFields } from "./fields.ts";
import { absentPackage } from "./gaps.ts";
import { apply, create, isObject, keys, parse, SafeError } from "./primordials.ts";
import { halt, missingPackageError, stop } from "./problems.ts";
import { keepLastMatch } from "./quirks.ts";
import { tracer } from "./trace/recorder.ts";
import { ignore, type World } from "./world.ts";

export interface Module {
  exports: unknown;
  /** Reads the variables behind exports, which may exist before they have been exported. */
  published: Record<string, () => unknown>;
  /** Those of them that call nothing, and so may be read at any moment. */
  inert: Record<string, () => unknown>;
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
          return world.builtin(target.name);
        case "package":
          if (target.optional) throw missingPackageError(specifier);
          return keyboardPackage(world, specifier) ?? absentPackage(specifier);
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
      inert: {},
      id: filename,
      filename,
      path: dirname,
      parent: MAIN,
      require,
    };
    modules[path] = module;
    const url = `file://${encodeURI(filename)}`;
    const resolve = (specifier: string): string => new URL(specifier, url).href;
    const loader = {
      meta: { url, filename, dirname, main: false, resolve },
      import: async (specifier: unknown) => asNamespace(require(`${specifier}`)),
      export(getters: Module["published"]) {
        Object.defineProperty(module.exports, "__esModule", { value: true });
        // Some export twice, with `exports.f = f` as well. That works once TypeScript has compiled it.
        for (const name of keys(getters))
          Object.defineProperty(module.exports, name, { get: getters[name], set: ignore, enumerable: true });
      },
      publish(inert: Module["inert"], others: Module["published"]) {
        module.inert = inert;
        module.published = { ...inert, ...others };
      },
      revealFields,
      keepLastMatch,
      tracer,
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

/** These packages wait for a line of input, so to use one is never harmless. Setting one up is. */
function keyboardPackage({ host }: World, name: string): unknown {
  const wait = (): never => stop(host, "input", "");
  if (name === "prompt-sync") return () => Object.assign(() => wait(), { hide: wait });
  if (name !== "readline-sync") return undefined;
  const questions = [
    "question",
    "questionInt",
    "questionFloat",
    "prompt",
    "keyIn",
    "keyInYN",
    "keyInYNStrict",
    "keyInSelect",
    "keyInPause",
  ];
  return { ...Object.fromEntries(questions.map((it) => [it, wait])), setDefaultOptions: ignore };
}

function asNamespace(exported: unknown): unknown {
  return isObject(exported) && exported.__esModule
    ? exported
    : { ...(exported as object), default: exported };
}
