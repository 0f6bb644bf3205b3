// Why Python code stops with an error.
import { type Clue, lookUp, nearest } from "./clue.ts";
import { UNKNOWN_NAME } from "./common.ts";
import { around, hasCode, linesOf } from "./source.ts";

const FOREIGN_NAMES: Record<string, string> = {
  true: "True",
  false: "False",
  none: "None",
  null: "None",
  console: "print(...)",
  parseInt: "int",
  String: "str",
  length: "len",
};
const FOREIGN_METHODS: Record<string, string> = {
  length: "len(...)",
  len: "len(...)",
  size: "len(...)",
  push: "append",
  add: "append",
  includes: "the word in",
  contains: "the word in",
  repeat: "*",
  toString: "str(...)",
  slice: "[:]",
};
const MODULES =
  /^(random|math|re|sys|os|copy|string|json|time|itertools|functools|collections|secrets|nx|np|networkx)$/;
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
const METHODS =
  `append extend insert remove pop index count copy sort reverse clear join split strip format replace
  isdigit isdecimal isnumeric isalpha isascii startswith endswith lower upper keys values items get update setdefault
  choice choices randint randrange random shuffle sample deepcopy add_node add_edge add_nodes_from add_edges_from
  successors neighbors nodes edges DiGraph`.split(/\s+/);
const NO_ATTRIBUTE = /^exception: AttributeError: (?<owner>.*) has no attribute '(?<name>\w+)'/;
export const IN_PLACE = "append|extend|insert|remove|sort|reverse|shuffle";

/** Each explains an error. */
export const PYTHON_ERRORS: Clue[] = [
  {
    id: "foreign-name",
    title: "A word of another language",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, _, line) => {
      const own = lookUp(FOREIGN_NAMES, name);
      const isVariable = name === "length" && !line?.code.includes("length(");
      return own && !isVariable ? `Is ${name} from another language? Python writes ${own}.` : undefined;
    },
  },
  {
    id: "missing-import",
    title: "An import is missing",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, _, line) => {
      const home = lookUp(MODULE_OF, name);
      if (home && line?.code.includes(`${name}(`))
        return `${name} belongs to the module ${home}. Do you import it from there, or write ${home}.${name}?`;
      const isModule = MODULES.test(name) && line?.code.includes(`${name}.`);
      return isModule ? `Is there an import line that makes the name ${name}, above this line?` : undefined;
    },
  },
  {
    id: "parameter-count",
    title: "A function has too many or too few parameters",
    error: /^exception: TypeError: (?<name>\w+)\(\) (missing \d+ required|takes (from )?\d+ )/,
    ask: ({ name }, { problem, execution }) => {
      if (problem?.location !== undefined)
        return `Does this call give ${name} one argument for each parameter in its def line?`;
      const location = execution.evidence.outline.definitions.findLast((it) => it.name === name)?.location;
      const hint = `Does the def line of ${name} have one parameter for each argument of the call above, and no other?`;
      return location ? { hint, location } : hint;
    },
  },
  {
    id: "result-of-in-place",
    title: "Keeps the None that a list method returns",
    error: /^exception: .*'NoneType'/,
    anywhere: new RegExp(String.raw`= *[\w.[\]]+\.(?<method>${IN_PLACE})\(`),
    ask: ({ method }) =>
      `${method} changes the list itself and returns None. Should its result be assigned to anything?`,
  },
  {
    id: "foreign-method",
    title: "A method of another language",
    error: NO_ATTRIBUTE,
    ask: ({ name, owner = "" }) => {
      const own = /^'(list|str|int)'/.test(owner) && lookUp(FOREIGN_METHODS, name);
      return own ? `Is .${name} from another language? Here Python uses ${own}.` : undefined;
    },
  },
  {
    id: "misspelt-property",
    title: "A property or method is misspelt",
    error: NO_ATTRIBUTE,
    ask: ({ name = "" }) => {
      const meant = METHODS.includes(name) ? undefined : nearest(name, METHODS);
      return meant && `Is ${name} meant to be ${meant}?`;
    },
  },
  {
    id: "function-for-module",
    title: "Imports a function where its module is meant",
    error:
      /^exception: AttributeError: '(builtin_function_or_method|function)' object has no attribute '(?<part>\w+)'/,
    ask: ({ part }, { execution, line }) => {
      const name = new RegExp(String.raw`(\w+)\.${part}\b`).exec(line?.code ?? "")?.[1];
      const origin = linesOf(execution).find(({ code }) =>
        around(String.raw`^\s*from ${name} import.*`, name).test(code),
      );
      const hint = `After this line, ${name} is one function and no longer the module, so it has no .${part}. Is "import ${name}" meant?`;
      return name === undefined ? undefined : origin && { hint, location: origin.location };
    },
  },
  {
    id: "method-of-other-type",
    title: "Uses a method that the value's type lacks",
    error: /^exception: AttributeError: '(?<type>\w+)' object has no attribute '(?<name>\w+)'/,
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
    id: "hidden-built-in",
    title: "A variable hides a built-in function",
    error: /^exception: TypeError: '\w+' object is not callable/,
    here: /(?<![\w.])(?<name>list|str|int|len|sum|min|max|range|all|any)\(/,
    ask: ({ name }, { execution }) =>
      hasCode(linesOf(execution), around("(^\\s*|def .*|for )", name, "\\s*(=[^=]|,|\\):| in )"))
        ? `Do you have a variable of your own named ${name}? It hides Python's function of that name.`
        : undefined,
  },
  {
    id: "round-for-square",
    title: "Round brackets where square ones are meant",
    error: /^exception: TypeError: '(?<type>list|dict|tuple)' object is not callable/,
    ask: ({ type }) => `Is a ${type} followed by ( ) on this line? An item is picked with [ ].`,
  },
  {
    id: "method-not-called",
    title: "A method is named but not called",
    error: /^exception: TypeError: .*'(builtin_function_or_method|method)'/,
    anywhere: /^\s*(?<name>\w+) = [\w.[\]]+\.(?<method>\w+)$/,
    ask: ({ name, method }, { line }) =>
      around("", name).test(line?.code ?? "")
        ? `Is ${method} called? Without ( ), ${name} is only the method itself, and not its result.`
        : undefined,
  },
  {
    id: "square-for-round",
    title: "A function is not called",
    error: /^exception: TypeError: .*'(builtin_function_or_method|method|function)'/,
    ask: "Is a function or method on this line missing the ( ) that call it?",
  },
  {
    id: "loop-over-number",
    title: "Loops over a number",
    error: /^exception: TypeError: 'int' object is not iterable/,
    ask: (_, __, line) =>
      /\bfor\b/.test(line?.code ?? "")
        ? "Is the thing after in a number? A loop needs a list, or a range."
        : "Is a single number used on this line where a list is needed?",
  },
  {
    id: "unpacks-one-value",
    title: "Gives one value to several variables",
    error: /^exception: TypeError: cannot unpack non-iterable (?<type>int|float|bool)/,
    ask: ({ type }) =>
      `This line names several variables, but gets a single ${type} for them. Where should the other value come from?`,
  },
  {
    id: "range-of-list",
    title: "A list is used where its length is meant",
    error:
      /^exception: TypeError: ('list' object cannot be interpreted as an integer|.* of '(int' and 'list|list' and 'int)')/,
    ask: "Is a whole list used on this line where a number is meant, such as its length or one of its items?",
  },
  {
    id: "list-plus-item",
    title: "Adds an item to a list with +",
    error: /^exception: TypeError: can only concatenate list \(not/,
    isVague: true,
    ask: "A whole list stands before the + on this line. Is an item to be appended to it, or is one of its items meant?",
  },
  {
    id: "not-yet-a-list",
    title: "Uses an iterator or a set as a list",
    error:
      /^exception: TypeError: (object of type )?'(\w*iterator|generator|map|filter|dict_\w+|set)' (has no len|object is not subscriptable)/,
    ask: "This line needs a list, but gets something that can only be looped over. Where could list(...) make one of it?",
  },
  {
    id: "text-plus-number",
    title: "Joins text and a number with +",
    error:
      /^exception: TypeError: (can only concatenate str \(not "int"\)|.* for \+=?: 'int' and 'str'|sequence item \d+: expected str)/,
    isVague: true,
    ask: "This line puts text and a number together. Which of the two should be converted first, with str or with int?",
  },
  {
    id: "text-for-number",
    title: "Calculates with text",
    error: /^exception: TypeError: (.*\b(int\b.*\bstr|str\b.*\bint)|.*'str' and 'str'|.*not str$)/,
    isVague: true,
    ask: "A value on this line is text, where a number is needed. Is it converted first, and is the result of that kept?",
  },
  {
    id: "assigns-past-end",
    title: "Assigns to a place that a list does not have",
    error: /^exception: IndexError: list assignment index/,
    isVague: true,
    ask: "Does the list have this place yet? Assigning to an index never makes a list longer.",
  },
  {
    id: "index-past-end",
    title: "Reads past the end of a list",
    error: /^exception: IndexError: (list|string|tuple) index/,
    isVague: true,
    ask: "Which index does this line use, and how many items are there? The first is at 0, and the last at one less than the length.",
  },
  {
    id: "nothing-to-choose",
    title: "Chooses from an empty list",
    error: /^exception: IndexError: Cannot choose from an empty/,
    isVague: true,
    ask: "There is nothing left to choose from. Should the code have stopped before it came to this line again?",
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
