// `describe`, `test` and the hooks, which only note what is to be run.

export type Action = (...args: unknown[]) => unknown;
export type Hook = "beforeAll" | "afterAll" | "beforeEach" | "afterEach";

interface Declared {
  title: string;
  line: number;
  /** Such as `skip` and `only`. */
  flags: string[];
  parent: Group | undefined;
}

export interface Test extends Declared {
  action: Action | undefined;
}

export interface Group extends Declared {
  members: (Group | Test)[];
  hooks: Record<Hook, Action[]>;
}

/** A test that is expected to fail can tell nothing about a student's work. */
export const SWITCHED_OFF: string[] = ["skip", "todo", "fails", "failing"];
const FLAGS = [...SWITCHED_OFF, "only", "concurrent", "sequential"];

function groupOf(declared: Declared): Group {
  return { ...declared, members: [], hooks: { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] } };
}

export const root: Group = groupOf({ title: "", line: 0, flags: [], parent: undefined });
let current = root;
/** The bodies of groups that await, which are run one at a time once the file has loaded. */
const deferred: [Group, Action][] = [];

export function hook(name: Hook): (action: Action) => void {
  return (action) => void current.hooks[name].push(action);
}

export async function finishDeclaring(): Promise<void> {
  for (const [group, body] of deferred) {
    current = group;
    await body();
  }
}

export function addTest(declared: Omit<Declared, "parent">, action: Action | undefined): void {
  current.members.push({ ...declared, parent: current, action });
}

export function addGroup(declared: Omit<Declared, "parent">, body: Action | undefined): void {
  const [outer, group] = [current, groupOf({ ...declared, parent: current })];
  outer.members.push(group);
  current = group;
  if (body?.constructor.name === "AsyncFunction") deferred.push([group, body]);
  else body?.();
  current = outer;
}

export interface Tools {
  line(): number;
  /** A value as a title shows it. */
  show(value: unknown): string;
}

/** `test` or `describe`, with `.skip`, `.each` and the rest. */
export function declaring(add: typeof addTest, tools: Tools, flags: string[] = []): Action {
  const declare = (args: unknown[], adapt: (title: string, action?: Action) => [string, Action?][]): void => {
    const options = Object(args.find((it) => typeof it === "object"));
    const own = [...flags, ...FLAGS.filter((it) => options[it])];
    const title = typeof args[0] === "function" ? args[0].name : `${args[0]}`;
    const line = tools.line();
    const action = args.findLast((it) => typeof it === "function") as Action | undefined;
    for (const [text, adapted] of adapt(title, action)) add({ title: text, line, flags: own }, adapted);
  };
  const withRows =
    (spreads: boolean) =>
    (table: unknown[], ...cells: unknown[]) =>
    (...args: unknown[]) => {
      const rows = "raw" in table ? rowsOf(`${table[0]}`, cells) : table;
      const areLists = rows.every(Array.isArray);
      declare(args, (title, action) =>
        rows.map((row, index) => {
          const values = areLists ? (row as unknown[]) : [row];
          const run: Action = spreads ? () => action?.(...values) : (context) => action?.(row, context);
          return [titleOf(title, values, index, tools.show), action && run];
        }),
      );
    };
  const withFlags = (...more: string[]): Action => declaring(add, tools, [...flags, ...more]);
  const plain = Object.assign((...args: unknown[]) => declare(args, (title, action) => [[title, action]]), {
    each: withRows(true),
    for: withRows(false),
    skipIf: (is: unknown) => (is ? withFlags("skip") : plain),
    runIf: (is: unknown) => (is ? plain : withFlags("skip")),
  }) as Action;
  for (const flag of FLAGS) Object.defineProperty(plain, flag, { get: () => withFlags(flag) });
  return plain;
}

/** The rows of a table that is written as a template. */
function rowsOf(heading: string, cells: unknown[]): object[] {
  const names = heading.split("|").map((it) => it.trim());
  return Array.from({ length: cells.length / names.length }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, cells[row * names.length + column]])),
  );
}

function titleOf(pattern: string, values: unknown[], index: number, show: Tools["show"]): string {
  const rest = [...values];
  return pattern.replace(/%[sdifjoOp#$%]|\$(\w+(?:\.\w+)*)/g, (mark, path?: string) => {
    if (path === undefined) {
      const own = { "%%": "%", "%#": `${index}`, "%$": `${index + 1}` }[mark];
      if (own !== undefined || rest.length === 0) return own ?? mark;
      const value = rest.shift();
      return mark === "%s" && typeof value === "string" ? value : show(value);
    }
    const keys = path.split(".");
    const holder = /^\d/.test(path) ? values : Object(values[0]);
    return (keys[0] ?? "") in holder ? show(keys.reduce((it, key) => Object(it)[key], holder)) : mark;
  });
}
