// Reads QuickJS's stack traces.
import type { Location } from "../../../model/report.ts";
import type { Compiled } from "./compile.ts";

type CompiledFiles = ReadonlyMap<string, Compiled>;

interface Frame {
  file: string;
  source: Compiled;
  line: number;
  column: number;
}

/** A chain of names, indices and calls, at the end of a text: `a.b[i].c(x).d`. */
const CALLEE = /[\p{ID_Start}$_#][\p{ID_Continue}$]*(\??\.#?[\p{ID_Continue}$]+|\[[^[\]]*\]|\([^()]*\))*$/u;
const MOST_SHOWN = 80;

function frameOf(text: string, files: CompiledFiles): Frame | undefined {
  const [, file = "", line, column] = /\/submission\/(.+?):(\d+)(?::(\d+))?\)?$/.exec(text) ?? [];
  const source = files.get(file);
  return source && { file, source, line: Number(line), column: Number(column ?? 1) };
}

/**
 * The innermost frame that lies in student code. Which that is in a recursion depends on where the stack
 * happened to end, so there it is the earliest line that recurs.
 */
export function locateFrame(stack: string, files: CompiledFiles, isRecursion: boolean): Location | undefined {
  const places = stack.split("\n").flatMap((text) => {
    const frame = frameOf(text, files);
    return frame ? [{ file: frame.file, line: frame.source.sourceLine(frame.line, frame.column) }] : [];
  });
  const keyOf = ({ file, line }: Location): string => `${file}:${String(line).padStart(8)}`;
  const keys = places.map(keyOf);
  const [earliest] = isRecursion ? keys.filter((key, index) => keys.indexOf(key) < index).sort() : [];
  return places.find((place) => keyOf(place) === earliest) ?? places[0];
}

/** What student code was calling, if the innermost frame stands at the bracket of a call. */
export function calleeAt(stack: string, files: CompiledFiles): string | undefined {
  const frame = frameOf(stack.split("\n", 1)[0] ?? "", files);
  if (frame === undefined) return undefined;
  const characters = [...(frame.source.code.split("\n")[frame.line - 1] ?? "")];
  if (characters[frame.column - 1] !== "(") return undefined;
  const before = characters.slice(Math.max(frame.column - 1 - MOST_SHOWN, 0), frame.column - 1).join("");
  // The compiler turns an imported `f` into `(0, _module.f)`.
  return /\(0, [\w$]+\.([\w$]+)\)$/.exec(before)?.[1] ?? CALLEE.exec(before.trimEnd())?.[0];
}
