// Loops that run, but cannot be what was meant.
import type { Clue } from "./clue.ts";
import { around, finalReturn, hasCode, indentOf, type Line, linesUnder } from "./source.ts";

const LOOP = /^\s*(for|while)\b.*[:{]$/;

function bodyOf(head: Line | undefined, lines: Line[]): Line[] {
  return head === undefined ? [] : linesUnder(head, lines);
}

export const LOOP_SLIPS: Clue[] = [
  {
    id: "return-in-loop",
    title: "Returns in the first turn of a loop",
    anywhere: LOOP,
    ask: (_, { lines }, head) => {
      const body = bodyOf(head, lines);
      const last = hasCode(body, /\b(continue|break)\b/) ? undefined : finalReturn(body);
      const hint = "This return is inside the loop. How many turns does the loop get to make?";
      return last && { hint, location: last.location };
    },
  },
  {
    id: "reset-in-loop",
    title: "Starts a count or a list afresh in every turn",
    anywhere: LOOP,
    ask: (_, { lines }, head) => {
      const body = bodyOf(head, lines);
      const own = body.filter((line) => body[0] && indentOf(line) === indentOf(body[0]));
      for (const line of own) {
        const name = /^\s*(?:let |var |const )?(\w+)(?::[^=]+)? = (?:[01]|\[\]|""|\{\});?$/.exec(
          line.code,
        )?.[1];
        if (name === undefined) continue;
        const grows = around("^\\s*", name, String.raw`( *[+*]=|\+\+| = ${name} *[+*]|\.(append|push)\()`);
        const growth = body.find(({ code }) => grows.test(code));
        // It may be built anew on purpose: by an inner loop, or to be used later in the same turn.
        const isUsed =
          growth &&
          hasCode(
            body.slice(body.indexOf(growth) + 1).filter(({ code }) => !grows.test(code)),
            around("", name),
          );
        const hint = `This line runs in every turn of the loop, and throws away what ${name} held. Should it come before the loop?`;
        if (
          growth &&
          !isUsed &&
          !own.some((it) => /^\s*(for|while)\b/.test(it.code) && linesUnder(it, body).includes(growth))
        )
          return { hint, location: line.location };
      }
      return undefined;
    },
  },
  {
    id: "position-for-item",
    title: "Uses a position where its item is meant",
    anywhere:
      /^\s*for (?:(?<name>\w+) in range\((?:0, *)?len\((?<list>\w+)\)\):$|\((?:let|var) (?<counter>\w+) = 0; *\w+ < (?<array>\w+)\.length;.*\{$)/,
    ask: ({ name, counter, list, array }, { lines }, head) => {
      const [place, items, body] = [name ?? counter, list ?? array, bodyOf(head, lines)];
      const isRead =
        hasCode(body, around(String.raw`(\[|\.(at|charAt|charCodeAt)\()[^\]]*`, place)) ||
        hasCode(body, around("", items));
      const use = body.findLast(({ code }) => around("", place).test(code));
      const hint = `${place} counts the positions in ${items}: 0, 1, 2, ... The loop never looks at the items there. Should it?`;
      return use && !isRead ? { hint, location: use.location } : undefined;
    },
  },
  {
    id: "item-for-position",
    title: "Uses an item where its position is meant",
    anywhere: /^\s*for (?:(?<name>\w+) in |\((?:const|let|var) (?<own>\w+) of )(?<list>\w+)(?::|\) *\{)$/,
    ask: ({ name, own, list = "" }, { lines, failure }, head) => {
      const use = bodyOf(head, lines).find(({ code }) =>
        around("", list, `\\[${name ?? own}( [-+] 1)?\\]`).test(code),
      );
      // A loop over a dict gives its keys, so only a list that the call was given is sure to be one.
      const isList =
        /\(\[/.test(failure.call ?? "") &&
        hasCode(
          lines.filter((it) => indentOf(it) === 0),
          around("\\(", list),
        );
      const hint = `${name ?? own} holds each item of ${list}, and not its position. Should it stand in the square brackets?`;
      return use && isList ? { hint, location: use.location } : undefined;
    },
  },
  {
    id: "item-never-used",
    title: "A loop never looks at its items",
    anywhere: /^\s*for (?:\((?:const|let|var) )?(?<name>[a-zA-Z]\w*) (?:in|of) (?<list>\w+)(?::|\) *\{)$/,
    ask: ({ name, list }, { lines }, head) => {
      const body = bodyOf(head, lines);
      const use = body.find(({ code }) => around(String.raw`(?<!len\()`, list, "(?![.[])").test(code));
      const hint = `The loop never uses ${name}, which holds each item in turn. Is it meant here, in place of the whole of ${list}?`;
      return use && !hasCode(body, around("", name)) ? { hint, location: use.location } : undefined;
    },
  },
];
