import posix from "path-browserify";
import { GUEST_ROOT, MAIN_SCRIPT, type Resolution } from "./bridge.ts";
import { revealFields } from "./fields.ts";
import { absentPackage, withGaps } from "./gaps.ts";
import { PROMPTERS } from "./libraries/prompts.ts";
import { apply, create, isObject, keys, parse, SafeError } from "./primordials.ts";
import { caught, halt, missingPackageError, toThrow } from "./problems.ts";
import { keepLastMatch } from "./quirks.ts";
import { tracer } from "./trace/recorder.ts";
import type { Watch } from "./watch.ts";
import { ignore, type World } from "./world.ts";

export interface Module {
  exports: unknown;
  /** Reads the variables behind exports, which may exist before they have been exported. */
  published: Record<string, () => unknown>;
  /** Those of them that call nothing, and so may be read at any moment. */
  inert: Record<string, () => unknown>;
  /** An object with an accessor for each of its top-level variables. */
  variables?(): object;
}

export interface Loader {
  /** The modules by path, from the moment that they start to run. */
  modules: Record<string, Module>;
  load(path: string): unknown;
  /** Loads a file so that every main guard in it is true. */
  loadMain(path: string, process: { mainModule?: unknown }): void;
  requireFrom(path: string): (specifier: string) => unknown;
  /** What the code of a statement is given, as if it stood in a file beside this one. */
  surroundings(path: string): unknown[];
}

type Wrapper = (...args: unknown[]) => (this: unknown) => Promise<unknown> | undefined;

/** Every file runs as CommonJS: the host compiles `import` and `export` away. */
export function makeLoader(world: World, watch: Watch): Loader {
  const modules: Record<string, Module> = create(null);
  let main: object = { id: ".", filename: MAIN_SCRIPT, exports: {} };

  function requireFrom(from: string): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      const name = posix.resolve(GUEST_ROOT, from, "..", `${specifier}`);
      if (name.endsWith(".json") && world.disk.isChanged(name)) return parse(`${world.disk.read(name)}`);
      const target: Resolution = parse(world.host.resolve(from, `${specifier}`));
      switch (target.is) {
        case "file":
          return load(target.path);
        case "builtin":
          return world.builtin(target.name);
        case "package":
          if (Object.hasOwn(PROMPTERS, specifier)) return world.builtin(`#${specifier}`);
          if (target.optional) throw missingPackageError(specifier);
          return absentPackage(specifier);
        case "absent": {
          const error = new SafeError(`Cannot find '${specifier}' among the files of the submission`);
          throw Object.assign(error, { code: "MODULE_NOT_FOUND" });
        }
      }
    };
    return withGaps("require", Object.assign(require, { main, cache: {}, resolve: (name: string) => name }));
  }

  /** A module that has not run, and the arguments of its code: see `source/compile.ts`. */
  function prepare(path: string, isMain: boolean): [Module, unknown[]] {
    const filename = `${GUEST_ROOT}/${path}`;
    const dirname = posix.dirname(filename);
    const module: Module & Record<string, unknown> = {
      exports: {},
      published: {},
      inert: {},
      id: isMain ? "." : filename,
      filename,
      path: dirname,
      parent: isMain ? null : main,
    };
    if (isMain) main = module;
    module.require = requireFrom(path);
    const url = `file://${encodeURI(filename)}`;
    const resolve = (specifier: string): string => new URL(specifier, url).href;
    const loader = {
      meta: { url, filename, dirname, main: isMain, resolve },
      import: async (specifier: unknown) => asNamespace(requireFrom(path)(`${specifier}`)),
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
      offer(variables: () => object) {
        module.variables = variables;
      },
      splitsLines() {
        world.keyboard.isPiped = true;
      },
      caught,
      toThrow,
      revealFields,
      keepLastMatch,
      tracer,
      watch,
    };
    return [withGaps("module", module), [module.exports, module.require, module, filename, dirname, loader]];
  }

  function run(path: string, [module, args]: [Module, unknown[]]): unknown {
    const wrapper = (world.host.compile(path) as Wrapper | undefined) ?? halt();
    modules[path] = module;
    const running = apply(apply(wrapper, undefined, args), module.exports, []);
    // A top-level `await` is finished on the spot.
    if (running instanceof Promise) world.loop.settle(running);
    return module.exports;
  }

  function load(path: string): unknown {
    const known = modules[path];
    return known === undefined ? run(path, prepare(path, false)) : known.exports;
  }

  return {
    modules,
    load,
    loadMain(path, process) {
      const prepared = prepare(path, true);
      process.mainModule = main;
      const exported = run(path, prepared);
      // The top level of an ES module is itself a promise's reaction, so others come before `nextTick`.
      if (isObject(exported) && exported.__esModule && world.host.drain()) halt();
    },
    requireFrom,
    surroundings: (path) => prepare(path, false)[1],
  };
}

function asNamespace(exported: unknown): unknown {
  return isObject(exported) && exported.__esModule
    ? exported
    : { ...(exported as object), default: exported };
}
