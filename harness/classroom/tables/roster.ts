import type { Person } from "../people/person.ts";
import { complain, readTable, requireWithinHeader, textAt } from "./table.ts";

/** The column that names the student, by its usual headers in order of preference. The second is Canvas's. */
const STUDENT = [/^student$/, /^canvas user id$/, /^student id$/, /^(id|sid|login|login id|username|email)$/];
const NAME = /^(name|full name|student name)$/;
const NAME_PARTS = [/^(first|given) ?name$/, /^((last|family) ?name|surname)$/];
const GROUP = /^(group|team|pair)( name)?$/;
const SECTION = /^(lab |class |course )?sections?( name| id| number)?$/;
const REPOSITORY = /\brepo(sitory)?\b/;
const ID = /(id|\blogin|\busername|\buser|\be ?mail( address)?|\bgithub|\bnumber)$/;
const NOT_PERSONAL = /group|team|section|course|phone|paid/;
/** What people type for someone who works alone. Taken for a group, it would give them each other's grades. */
const NO_GROUP = /^(#?n\/?a|none|null|nan|no group|solo|alone|individual|tbd|0)$/i;

export interface Roster {
  people: Person[];
  notes: string[];
}

/** Reads a table of `student` and, if they are there, `name`, `group` and further ids. */
export function readRoster(path: string): Roster {
  const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, " ");
  const isHeader = (names: string[]): boolean =>
    names.some((name) => STUDENT.some((it) => it.test(fold(name))));
  const table = readTable(
    path,
    isHeader,
    "the column student, and may have name, group, login, email and repository",
  );
  const headers = table.names.map(fold);
  const repeated = headers.find((header, index) => header !== "" && headers.indexOf(header) !== index);
  if (repeated !== undefined) complain(path, `two columns are named "${repeated}".`);
  const find = (pattern: RegExp): number => headers.findIndex((header) => pattern.test(header));
  const student = STUDENT.map(find).find((column) => column >= 0) ?? 0;
  const [group, section, repository] = [find(GROUP), find(SECTION), find(REPOSITORY)];
  const nameColumns = find(NAME) >= 0 ? [find(NAME)] : NAME_PARTS.map(find);
  const idColumns = [...headers.keys()].filter((column) => {
    const header = headers[column] ?? "";
    return column === student || (ID.test(header) && !NOT_PERSONAL.test(header));
  });

  const people = new Map<string, Person>();
  const places = new Map<string, string>();
  for (const row of table.rows) {
    const place = requireWithinHeader(table, row);
    const name = nameColumns
      .map((column) => textAt(row, column))
      .join(" ")
      .trim();
    const ids = idColumns
      .map((column) => ({
        column: headers[column] === "canvas user id" ? "canvas" : `roster ${headers[column]}`,
        value: textAt(row, column),
      }))
      .filter(({ value }) => value !== "");
    // Canvas's export has a row for each group with no members.
    if (ids.length === 0 && name === "") continue;
    const id = textAt(row, student) || complain(place, `its "${table.names[student]}" is empty.`);
    const groupName =
      /[\p{L}\p{N}]/u.test(textAt(row, group)) && !NO_GROUP.test(textAt(row, group))
        ? textAt(row, group)
        : null;
    const sharedNames = [groupName ?? "", folderOf(textAt(row, repository))].filter(Boolean);
    const person = {
      id,
      name,
      ids,
      group: groupName,
      section: textAt(row, section),
      sharedNames,
      isInRoster: true,
    };
    if (JSON.stringify(people.get(id) ?? person) !== JSON.stringify(person))
      complain(place, `an earlier row says something else about "${id}". Keep one of them.`);
    people.set(id, person);
    places.set(id, place);
  }
  if (people.size === 0) complain(path, "it lists no students.");
  const used = [group, section, repository, ...nameColumns, ...idColumns];
  const unused = table.names.filter((name, column) => name !== "" && !used.includes(column));
  const notes = unused.length === 0 ? [] : [`Columns of the roster that are not used: ${unused.join(", ")}`];
  return {
    people: withOneSpelling([...people.values()].map((it) => ({ ...it, place: places.get(it.id) }))),
    notes,
  };
}

/** What a clone of this address would be called. */
function folderOf(repository: string): string {
  return repository.replace(/(\.git)?\/*$/, "").replace(/^.*[/:]/, "");
}

/** `Team 1`, `team1` and `Team 1.` are one group, but `1-11` and `11-1` are two. */
function withOneSpelling(people: Person[]): Person[] {
  const fold = (name: string): string =>
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?<!\d) | (?!\d)|\.$/g, "");
  const spellings = new Map(people.toReversed().map(({ group }) => [group && fold(group), group]));
  return people.map((person) => {
    const respell = (name: string): string => spellings.get(fold(name)) ?? name;
    return {
      ...person,
      group: person.group && respell(person.group),
      sharedNames: person.sharedNames.map(respell),
    };
  });
}
