// JavaScript and TypeScript that runs, but cannot be what was meant.
import type { Clue } from "./clue.ts";
import { askAboutSpelling } from "./script.ts";
import { around, hasCode, indentOf, linesUnder } from "./source.ts";

export const SCRIPT_SLIPS: Clue[] = [
  {
    id: "misspelt-property",
    title: "A property or method is misspelt",
    anywhere: /\.[a-zA-Z]/,
    ask: (_, scene, line) => askAboutSpelling(line, scene),
  },
  {
    id: "assignment-in-condition",
    isWriting: true,
    title: "= where a comparison is meant",
    anywhere:
      /(\b(if|while) *\(|(&&|\|\|) *|\breturn +|\.(every|some|filter|find)\(.*=> *\(?)[\w.[\]]+ *= *(-?\d+|true|false|"[^"]*"|(?<=if *\(.*)[\w.]+) *[);&|]/,
    ask: "Is = meant to be ===? One sets a variable, and three compare.",
  },
  {
    id: "text-times-number",
    title: "Multiplies a string",
    anywhere: /["'] *\* *[\w(]|[\w)\]] *\* *["']/,
    ask: "What is a string times a number in JavaScript? It is NaN. Which method of a string repeats it?",
  },
  {
    id: "stateful-pattern",
    title: "A pattern with the g flag remembers its place",
    anywhere: /(const|let|var) +(?<name>[\w$]+)[^=]*= *\/.*\/[a-z]*g/,
    ask: ({ name }, { lines }, line) => {
      const uses = lines.flatMap(({ code }) => code.split(`${name}.test(`).slice(1)).length;
      return uses > (/^\s/.test(line?.code ?? "") ? 1 : 0)
        ? `Does ${name} need its g flag? With it, each test starts where the last match ended, even in another string.`
        : undefined;
    },
  },
  {
    id: "chained-comparison",
    title: "Two comparisons are chained",
    anywhere: /[\w)\]] +(?<sign>[<>])=? +[\w.]+(\([\w.]*\))? +\k<sign>=? +[\w(]/,
    ask: "JavaScript compares the first two, and then compares true or false with the third. Should these be two comparisons, joined by &&?",
  },
  {
    id: "compared-with-nan",
    title: "Compares with NaN",
    anywhere: /[=!]= *(Number\.)?NaN\b/,
    ask: "NaN is not equal to anything, not even to NaN. Which function tests for it?",
  },
  {
    id: "index-as-text",
    title: "for...in gives positions as text",
    anywhere: /\bfor *\((const|let|var)? *(?<name>\w+) in (?<list>[\w.]+|\[.*\])/,
    ask: ({ name, list }, { lines, failure }, head) => {
      const body = head ? [head, ...linesUnder(head, lines)] : [];
      const isMisused =
        hasCode(body, around("", name, " *(\\+ *\\d|[=!]==|[<>])")) ||
        hasCode(body, around("(\\+=|[=!]==|repeat\\() *", name));
      // The keys of an object are text by right.
      const isObject =
        failure.kind === "wrong-graph" ||
        failure.kind === "wrong-path" ||
        hasCode(lines, around("", list, ".*= *\\{"));
      return list?.startsWith("[") || (isMisused && !isObject)
        ? `With in, ${name} is each position in ${list} as a string: "0", "1", ... Is that what the loop expects?`
        : undefined;
    },
  },
  {
    id: "semicolon-after-head",
    title: "A semicolon ends an if or a loop at once",
    anywhere: /^\s*(?<word>if|for|while) *\(.*\); *\{$/,
    ask: ({ word }) =>
      `Should there be a semicolon before the brace? It ends the ${word} there, and the block below always runs once.`,
  },
  {
    id: "compares-arrays",
    title: "Compares arrays with ===",
    anywhere: /[=!]= *(\[|(new )?Array\()(?!.*[\])]\.(length|join|toString))/,
    ask: "Are two arrays compared here? JavaScript only asks whether they are the very same array, and never looks at their items.",
  },
  {
    id: "square-for-round",
    title: "A function is not called",
    anywhere:
      /\.(?<method>push|slice|concat|repeat|includes|log|(?<=Math\.)\w{3,}(?<!SQRT2|LN2|LN10))(?=\[|;|$| +[*<>] )/,
    ask: ({ method }) => `Is ${method} called? That takes round brackets.`,
  },
  {
    id: "splice-for-slice",
    isWriting: true,
    title: "splice where slice is meant",
    anywhere: /= *[\w.]+\.splice\((0(, *[\w.]+\.length)?)?\)/,
    ask: "Is splice meant to be slice? One takes items out of an array, and the other copies them.",
  },
  {
    id: "unfilled-array",
    title: "Maps over an array that has only gaps",
    anywhere: /\bArray\([^(),]+\)(?!\.(fill|keys|join))/,
    ask: (_, { failure, lines }) =>
      failure.actual?.includes("<empty>") && hasCode(lines, /\.(map|forEach)\(/)
        ? "An array made like this has only gaps, which map and forEach pass over. What would fill it first?"
        : undefined,
  },
  {
    id: "callback-order",
    title: "A callback's item and index are swapped",
    anywhere:
      /\.(?<method>forEach|map|filter|every|some)\((function *)?\((?<first>i|idx|index)\b[^,)]*, *(?!(i|j|idx|index)\b)\w/,
    ask: ({ method, first }) =>
      `${method} passes the item first, and then its index. Is ${first} meant to be the item?`,
  },
  {
    id: "negative-index",
    title: "Counts from the end with a negative index",
    anywhere: /[\w)]\[-\d\]/,
    ask: "Is this meant to count from the end? In JavaScript, square brackets with a negative number give undefined.",
  },
  {
    id: "in-for-includes",
    title: "in where includes is meant",
    anywhere: /^(?!\s*for\b).*\w\)? in \[/,
    ask: "In JavaScript, in asks whether an array has this position. Which method asks whether it has this item?",
  },
  {
    id: "callback-without-return",
    title: "A callback in braces returns nothing",
    anywhere: /\.(?<method>map|filter|every|some|reduce|find|findIndex)\(.*(=>|function *\(.*\)) *\{/,
    ask: ({ method }, { lines }, head) => {
      const body = head ? [head, ...linesUnder(head, lines)].map(({ code }) => code).join(" ") : "";
      const isUsed = /(=|return|if) .*\.(map|filter|every|some|reduce|find)/.test(head?.code ?? "");
      return isUsed && !/\{.*\breturn\b/.test(body)
        ? `Does the function that you give to ${method} return anything? Inside braces, it needs the word return.`
        : undefined;
    },
  },
  {
    id: "declared-again",
    title: "A second variable hides the first",
    anywhere: /^\s+(let|const) +(?<name>[\w$]+)\b/,
    ask: ({ name }, { lines }, line) => {
      if (line === undefined) return undefined;
      const [above, below] = [lines.slice(0, lines.indexOf(line)), lines.slice(lines.indexOf(line) + 1)];
      const end = below.findIndex((it) => it.code !== "" && indentOf(it) < indentOf(line));
      const outer = above.filter((it) => indentOf(it) < indentOf(line));
      const isIdle = !hasCode(below.slice(0, Math.max(end, 0)), around("", name));
      // A loop's condition goes on seeing the outer one.
      const isTested = hasCode(outer.slice(-1), around(String.raw`\bwhile *\(.*`, name));
      return (isIdle || isTested) && hasCode(outer, around("(let|const|var) +", name))
        ? `This declares a second ${name}, which is gone at the next }. Is the ${name} further up meant to change?`
        : undefined;
    },
  },
  {
    id: "steps-other-variable",
    title: "A for loop steps another variable than it tests",
    anywhere: /\bfor *\((let|var) (?<own>\w+) *=[^;,]*;(?<test>[^;]*); *(?<stepped>\w+)(\+\+|--)\)/,
    ask: ({ own, test = "", stepped }) => {
      if (stepped !== own)
        return `This loop starts ${own}, but steps ${stepped}. Should those be the same variable?`;
      return test.trim() === "" || around("", own).test(test)
        ? undefined
        : `This loop steps ${own}. Should its condition test ${own} too?`;
    },
  },
  {
    id: "random-rounded-early",
    title: "Rounds a random number before scaling it",
    anywhere: /Math\.(floor|ceil|trunc)\(Math\.random\(\)\)/,
    ask: "Math.random() lies between 0 and 1. What is left of it when it is rounded before it is multiplied?",
  },
  {
    id: "random-rounded-up",
    title: "A random index can be too large",
    anywhere: /Math\.(?<way>round|ceil)\(Math\.random\(\) *\* *[\w.]+\.length\)(?! *-)/,
    ask: ({ way }) =>
      `Math.${way} can give the length itself here. Does the array have an item at that index?`,
  },
  {
    id: "text-then-arithmetic",
    title: "Calculates while joining text, without brackets",
    anywhere: /["'] *\+ *[\w.[\]]+ *(?<sign>[-+]) *\d/,
    ask: ({ sign }) =>
      `JavaScript works from left to right, so the text is joined before the ${sign} is worked out. Should the calculation be in brackets?`,
  },
  {
    id: "sorts-as-text",
    title: "Sorts numbers as text",
    anywhere: /\.(sort|toSorted)\(\)/,
    isVague: true,
    ask: (_, { failure }) =>
      /\(\[[^"]*\d\d/.test(failure.call ?? "")
        ? 'Without a function that compares, sorting goes by text, where "10" comes before "2". Are these numbers?'
        : undefined,
  },
  {
    id: "result-of-for-each",
    title: "Keeps the result of forEach",
    anywhere: /(\breturn|[^=]=) +[\w.]+\.forEach\(/,
    ask: (_, { failure }) =>
      failure.kind === "wrong-output"
        ? undefined
        : "forEach always returns undefined. Which method gives back the results of its callback?",
  },
  {
    id: "result-of-push",
    title: "Keeps the length that push returns",
    anywhere: /([^=]=|^\s*return) +[\w.]+\.push\(/,
    ask: "push changes the array itself, and returns its new length. Is that number what you want to keep?",
  },
  {
    id: "return-in-callback",
    title: "Returns from a forEach callback",
    anywhere: /\.forEach\(/,
    ask: (_, { lines }, head) => {
      const inner =
        head &&
        [head, ...linesUnder(head, lines)].find(({ code }) =>
          /(^|\.forEach\(.*)(?<!forEach.*\}\).*)\breturn +(?!console\.)[^\s;]/.test(
            code.replace(/^\s*(if .*\) *\{? *)?/, ""),
          ),
        );
      const hint =
        "This return only leaves the function that forEach calls, and its value is thrown away. Which kind of loop lets you return from the outer function?";
      return inner && { hint, location: inner.location };
    },
  },
  {
    id: "return-alone",
    title: "The value stands on the line after its return",
    anywhere: /^\s*return$/,
    ask: (_, { lines }, line) =>
      line && linesUnder(line, lines).length > 0
        ? "A return that ends its line returns undefined. Should the value start on the same line?"
        : undefined,
  },
  {
    id: "prints-later",
    title: "Prints only after the function has returned",
    anywhere: /\b(?<timer>set(Timeout|Interval|Immediate)|queueMicrotask|nextTick)\(/,
    ask: ({ timer }, { failure }) =>
      failure.kind === "wrong-output"
        ? `${timer} puts its work off until after the function has returned. Should the function print at once?`
        : undefined,
  },
  {
    id: "missing-backticks",
    title: "A template is in plain quotes",
    anywhere: /["'][^"'`]*\$\{\w/,
    isVerbatim: true,
    ask: (_, { failure }, line) =>
      `${failure.message} ${failure.actual}`.includes("${") && !line?.code.includes("`")
        ? "Is this string in backticks? In other quotes, a dollar sign and braces are kept as they are."
        : undefined,
  },
];
