// Why Python code stops with an error.
import { calleeOf, isName } from "../../source/patterns.ts";
import { bindingsOf } from "../../source/scopes.ts";
import { child, is, walk } from "../../source/syntax.ts";
import { askAt, type HintRule, lookUp, nearest, UNKNOWN_NAME } from "../hint-rule.ts";
import { PYTHON_NAMES } from "./names.ts";

const MODULES =
  /^(random|math|re|sys|os|copy|string|json|csv|time|itertools|functools|collections|secrets|nx|np|networkx)$/;
const MODULE_OF: Record<string, string> = {
  choice: "random",
  randint: "random",
  randrange: "random",
  shuffle: "random",
  deepcopy: "copy",
  defaultdict: "collections",
  deque: "collections",
  sqrt: "math",
  floor: "math",
};

export const ERRORS: HintRule[] = [
  {
    id: "missing-import",
    title: "An import is missing",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, { line }) => {
      const [home, role] = [lookUp(MODULE_OF, name), line?.nodes.find((it) => isName(it, name))?.role];
      if (home && role === "callee")
        return `${name} belongs to the module ${home}. Do you import it from there, or write ${home}.${name}?`;
      const isModule = MODULES.test(name) && role === "object";
      return isModule && `Is there an import line that makes the name ${name}, above this line?`;
    },
  },
  {
    id: "parameter-count",
    title: "A function has too many or too few parameters",
    error: /^exception: TypeError: (\w+\.)*(?<name>\w+)\(\) (missing \d+ required|takes (from )?\d+ )/,
    ask: ({ name }, { line, nodes }) => {
      const code = nodes.findLast((it) => is(it, "function") && it.name === name);
      if (
        code?.form === "method" &&
        !/^(self|cls)$/.test(child(child(code, "parameter"), "target")?.name ?? "")
      )
        return askAt(code, `Is self the first parameter of ${name}? Python passes it to every method.`);
      if (line) return `Does this call give ${name} one argument for each parameter in its def line?`;
      const hint = `Does the def line of ${name} have one parameter for each argument of the call above, and no other?`;
      return askAt(code, hint) ?? hint;
    },
  },
  {
    id: "misspelt-constructor",
    title: "__init__ is misspelt",
    error: /^exception: TypeError: (?<type>\w+)\(\) takes no arguments/,
    ask: ({ type }, { nodes }) => {
      const owner = nodes.findLast((it) => is(it, "class") && it.name === type);
      const near = walk(owner).find((it) => it.form === "method" && nearest(it.name ?? "", ["__init__"]));
      const hint = `Does ${type} have a method spelt __init__, with two underscores on each side?`;
      return askAt(near ?? owner, hint);
    },
  },
  {
    id: "missing-member",
    title: "A class lacks a method or a field",
    error: /^exception: AttributeError: '(?<type>\w+)' object has no attribute '(?<name>\w+)'/,
    ask: ({ type, name = "" }, { nodes, line }) => {
      const owner = nodes.findLast((it) => is(it, "class") && it.name === type);
      const own = walk(owner).filter((it) => it.form === "method" || it.role === "target");
      const near = own.find((it) => !is(it, "name") && nearest(it.name ?? "", [name]));
      if (near) return askAt(near, `Are ${near.name} here and ${name} meant to be the same name?`);
      const local = own.find((it) => isName(it, name) && is(it.parent, "assign"));
      if (local)
        return askAt(
          local,
          `Is this meant to be self.${name}? A plain ${name} is gone when the method ends.`,
        );
      const hint = `Does ${type} have a method ${name}, or does its __init__ give self.${name} a value?`;
      return owner && (line ? hint : askAt(owner, hint));
    },
  },
  {
    id: "misspelt-property",
    title: "A property or method is misspelt",
    error: /^exception: AttributeError: .* has no attribute '(?<name>\w+)'/,
    ask: ({ name = "" }) => {
      const meant = PYTHON_NAMES.members.includes(name) ? undefined : nearest(name, PYTHON_NAMES.members);
      return meant && `Is ${name} meant to be ${meant}?`;
    },
  },
  {
    id: "method-of-other-type",
    title: "Uses a method that the value's type lacks",
    error: /^exception: AttributeError: '(?<type>\w+)' object has no attribute '(?<name>\w+)'/,
    isVague: true,
    ask: ({ type, name }) =>
      `The value before .${name} is of type ${type}. Is that what you meant it to be, and where did it become that?`,
  },
  {
    id: "unset-local",
    title: "A variable is read before it is set",
    error: /^exception: UnboundLocalError: .*?'(?<name>\w+)'/,
    ask: ({ name }) =>
      `Is ${name} given a value inside this function before this line, whichever way the code went? A name that a function assigns to is its own, even if one outside is spelt the same.`,
  },
  {
    id: "not-callable",
    title: "Calls a variable that holds no function",
    error: /^exception: TypeError: '(?<type>\w+)' object is not callable/,
    ask: ({ type = "" }, { line }) => {
      const callees = line?.nodes.filter((it) => is(it, "name") && it.role === "callee") ?? [];
      const hidden = callees.find(
        (it) => PYTHON_NAMES.builtIns.includes(it.name ?? "") && bindingsOf(it).some((by) => is(by, "name")),
      );
      if (hidden)
        return `Do you have a variable of your own named ${hidden.name}? It hides Python's function of that name.`;
      const isIndexed = /^(list|dict|tuple)$/.test(type);
      return isIndexed && `Is a ${type} followed by ( ) on this line? An item is picked with [ ].`;
    },
  },
  {
    id: "square-for-round",
    title: "A function is not called",
    error: /^exception: TypeError: .*'(builtin_function_or_method|method|function)'/,
    isVague: true,
    ask: "Is a function or method on this line missing the ( ) that call it?",
  },
  {
    id: "number-for-list",
    title: "Uses a number where several values are needed",
    error:
      /^exception: TypeError: ('int' object is not iterable|cannot unpack non-iterable (int|float|bool))/,
    ask: (_, { problem, line }) => {
      if (problem?.detail.includes("unpack"))
        return "This line names several variables, but gets a single number for them. Where should the other value come from?";
      return line?.nodes.some((it) => it.role === "iterable" && calleeOf(it) !== "range")
        ? "Is the thing after in a number? A loop needs a list, or a range."
        : "Is a single number used on this line where a list is needed?";
    },
  },
  {
    id: "list-for-number",
    title: "Uses a whole list where one value is needed",
    error:
      /^exception: TypeError: ('list' object cannot be interpreted|.* '(int' and 'list|list' and 'int)'|can only concatenate list)/,
    isVague: true,
    ask: "This line uses a whole list together with a single value, or in the place of one. Is its length meant, one of its items, or append?",
  },
  {
    id: "not-yet-a-list",
    title: "Uses an iterator or a set as a list",
    error:
      /^exception: TypeError: (object of type )?'(\w*iterator|generator|map|filter|dict_\w+|set)' (has no len|object is not subscriptable)/,
    ask: "This line needs a list, but gets something that can only be looped over. Where could list(...) make one of it?",
  },
  {
    id: "text-and-number",
    title: "Mixes text and numbers",
    error:
      /^exception: TypeError: (.*\b(int|float)\b.*\bstr|.*\bstr\b.*\b(int|float)|.*'str' and 'str'|.*not str$)/,
    isVague: true,
    ask: "This line has text where a number is needed, or a number where text is. Which one should be converted first, and is the result of that kept?",
  },
  {
    id: "index-past-end",
    title: "Uses a place that a list does not have",
    error: /^exception: IndexError: (list|string|tuple) (?<assigns>assignment )?index/,
    isVague: true,
    ask: ({ assigns }) =>
      assigns
        ? "Does the list have this place yet? Assigning to an index never makes a list longer."
        : "Which index does this line use, and how many items are there? The first is at 0, and the last at one less than the length.",
  },
  {
    id: "missing-key",
    title: "Looks up a key that is not there",
    error: /^exception: KeyError: (?<key>.{1,40})$/,
    isVague: true,
    ask: ({ key }) =>
      `Has the key ${key} been put in before this line looks it up, written in just that way?`,
  },
];
