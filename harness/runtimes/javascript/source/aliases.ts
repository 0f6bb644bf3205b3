// A project may give its own files names that look like those of packages, such as `@/board`.
import { parse } from "jsonc-parser";
import posix from "path-browserify";

interface Config {
  compilerOptions?: { baseUrl?: unknown; paths?: object };
  imports?: object;
}

/** The paths that a specifier may stand for, by the config files in the importer's folder and those above it. */
export function aliasedPaths(
  from: string,
  specifier: string,
  read: (path: string) => string | undefined,
): string[] {
  const folder = posix.dirname(from);
  const here = ["tsconfig.json", "jsconfig.json", "package.json"].flatMap((name) => {
    const config: Config | undefined = parse(read(posix.join(folder, name)) ?? "");
    const { baseUrl, paths = config?.imports } = config?.compilerOptions ?? {};
    const hasBase = typeof baseUrl === "string";
    const targets = [...targetsOf(specifier, paths ?? {}), ...(hasBase ? [specifier] : [])];
    return targets.map((target) => posix.join(folder, hasBase ? baseUrl : "", target));
  });
  return folder === "." ? here : [...here, ...aliasedPaths(folder, specifier, read)];
}

/** A pattern and its targets may each hold one star. */
function targetsOf(specifier: string, patterns: object): string[] {
  return Object.entries(patterns).flatMap(([pattern, targets]) => {
    const [before = "", after] = pattern.split("*");
    const isMatch =
      after === undefined ? specifier === before : specifier.startsWith(before) && specifier.endsWith(after);
    const starred = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
    const texts = [targets].flat().filter((target) => typeof target === "string");
    return isMatch ? texts.map((target) => target.replace("*", () => starred)) : [];
  });
}
