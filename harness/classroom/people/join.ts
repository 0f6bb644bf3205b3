// Decides whose each submission is. Where that is not certain, it is nobody's.
import { distinct, groupBy, highest } from "../collections.ts";
import { isFolder, type Site, type Submission, type Submitter } from "../submission.ts";
import { type Directory, finderAmong, peopleIn } from "./directory.ts";
import { describePeople } from "./merge.ts";
import { nameKey, type Person, squashed, wordsOf } from "./person.ts";

export type Join =
  /** With `hasOtherOwners`, it is a group's, and the download names only this one of its members. */
  | { owners: Person[]; isShared: boolean; hasOtherOwners?: boolean }
  /** `suspects` are those whose it may be. When absent, it may be anyone's. */
  | { doubt: string; suspects?: Person[] };

type Joiner = (submitter: Submitter) => Join;

const NOBODY = "fits nobody in the roster or the gradebook";

export function joinAll(
  directory: Directory,
  submissions: Submission[],
  assignment: string,
): Map<Submission, Join> {
  const joins = new Map<Submission, Join>();
  const rebuilt = submissions.filter(({ past }) => past?.owners !== undefined);
  const find = finderAmong(
    directory,
    rebuilt.flatMap(({ past }) => past?.owners?.map(({ id }) => id) ?? []),
    false,
  );
  for (const submission of rebuilt) {
    const found = (submission.past?.owners ?? []).map(({ id, name }) =>
      find(id).length > 0 ? find(id) : directory.withName(name),
    );
    const owners = found.filter(({ length }) => length === 1).flat();
    joins.set(submission, owners.length > 0 ? { owners, isShared: found.length > 1 } : { doubt: NOBODY });
  }
  for (const [site, all] of groupBy(
    submissions.filter((it) => !joins.has(it)),
    ({ site }) => site,
  )) {
    const join = joinerFor(
      site,
      directory,
      all.map(({ submitter }) => submitter.id),
      assignment,
    );
    for (const submission of all) joins.set(submission, join(submission.submitter));
  }
  // Work that an earlier run gave to someone is no rival of what they hand in later.
  const claims = [...joins].flatMap(([submission, join]) =>
    "owners" in join &&
    !join.isShared &&
    (submission.past === undefined || submission.past.isJoined === false)
      ? join.owners.map((owner) => ({ submission, owner }))
      : [],
  );
  for (const [owner, rivals] of groupBy(claims, ({ owner }) => owner)) {
    if (rivals.length === 1) continue;
    const doubt = `is one of ${rivals.length} that fit ${describePeople([owner])}`;
    for (const { submission } of rivals) joins.set(submission, { doubt, suspects: [owner] });
  }
  return joins;
}

function joinerFor(site: Site, directory: Directory, ids: string[], assignment: string): Joiner {
  if (site === "canvas") return canvasJoiner(directory);
  if (site === "moodle" && hasColumn(directory, site)) return (it) => joinWorksheet(directory, it);
  if (site === "moodle" || site === "brightspace") return (it) => joinByName(directory, it);
  if (isFolder(site)) return folderJoiner(directory, ids, assignment);
  const find = finderAmong(directory, ids, true);
  return ({ id, email = id }) => choose(distinct([...find(id), ...find(email)]), directory.sharing(id));
}

function hasColumn({ people }: Directory, name: string): boolean {
  return people.some(({ ids }) => ids.some(({ column }) => column === name));
}

/** The one person or the one group that fits. */
function choose(people: Person[], groups: Person[][] = []): Join {
  const suspects = distinct([...people, ...groups.flat()]);
  if (suspects.length === 0) return { doubt: NOBODY };
  if (people.length === 1 && suspects.length === 1) return { owners: people, isShared: false };
  if (people.length === 0 && groups.length === 1) return { owners: suspects, isShared: true };
  return { doubt: `could belong to any of ${describePeople(suspects)}`, suspects };
}

function canvasJoiner(directory: Directory): Joiner {
  const isKnown = hasColumn(directory, "canvas");
  return ({ id, name, isAnonymous }) => {
    if (isAnonymous) return { doubt: "has an anonymous id, which cannot be matched" };
    const hits = directory
      .withId(id)
      .filter(({ column }) => (isKnown ? column === "canvas" : column.startsWith("roster")));
    // Canvas's own number is beyond doubt, so this is someone who has left the course.
    if (hits.length === 0 && isKnown) return { doubt: NOBODY, suspects: [] };
    // Canvas gives a group's work the group's name, and one member's number.
    const names = hits.flatMap(({ person }) => [person.name, ...(person.line?.names ?? [])]).filter(Boolean);
    return {
      ...choose(peopleIn(hits)),
      hasOtherOwners: names.length > 0 && !names.some((known) => isMadeOf(name, known)),
    };
  };
}

/** Whether a name with no spaces holds two whole words of a person's name, or nothing but such words. */
function isMadeOf(name: string, known: string): boolean {
  let [rest, found] = [squashed(name), 0];
  for (const word of wordsOf(known).sort((a, b) => b.length - a.length)) {
    if (word.length > 1 && rest.includes(word)) found += 1;
    rest = rest.replace(word, " ");
  }
  return found > 1 || rest.trim() === "";
}

/** Moodle numbers groups apart from people, so a number counts only if the name fits too. */
function joinWorksheet(directory: Directory, { id, name }: Submitter): Join {
  const numbered = peopleIn(directory.withId(id).filter(({ column }) => column === "moodle"));
  const isCalled = (known: string): boolean =>
    nameKey(known) === nameKey(name) ||
    // Some releases put the group's name before the person's, and blind marking leaves only "Participant".
    (squashed(known) !== "" && squashed(name).endsWith(squashed(known))) ||
    squashed(known) === squashed(name) + id;
  const named = numbered.filter(({ line }) => line?.names.some(isCalled));
  if (named.length > 0) return choose(named);
  const groups = directory.sharing(name);
  if (groups.length > 0 || numbered.length === 0) return choose([], groups);
  return { doubt: `has the number of ${describePeople(numbered)} but another name, so it may be a group's` };
}

/** For a site whose numbers are in no other file. Some schools put a username before the name. */
function joinByName(directory: Directory, { id, name }: Submitter): Join {
  const [first = "", ...rest] = name.split(" ");
  const whole = directory.withName(name);
  const byId = peopleIn([...directory.withId(id), ...(whole.length > 0 ? [] : directory.withId(first))]);
  const named = whole.length > 0 ? whole : directory.withName(rest.join(" "));
  const both = named.filter((person) => byId.includes(person));
  const nameless = byId.filter((person) => person.name === "");
  // Without a known id in front, the first word may be part of a stranger's name.
  const alone = whole.length > 0 || /\d/.test(first) ? named : [];
  return choose([both, alone, nameless].find((it) => it.length > 0) ?? [], directory.sharing(name));
}

/** Repositories are often named `lab02-ann`. What comes before the login is the same for the whole class. */
function folderJoiner(directory: Directory, ids: string[], assignment: string): Joiner {
  const isKnown = (id: string): boolean => directory.withId(id).length + directory.sharing(id).length > 0;
  const fitting = ids.flatMap((id) =>
    [0, ...[...id.matchAll(/[-_ ]/g)].map(({ index }) => index + 1)]
      .filter((start) => isKnown(id.slice(start)))
      .map((start) => id.slice(0, start)),
  );
  const uses = groupBy(
    fitting.toSorted((a, b) => a.length - b.length),
    (prefix) => prefix,
  );
  const usual = highest(["", ...uses.keys()], (prefix) => uses.get(prefix)?.length ?? 0);
  const bare = (id: string): string =>
    ["", usual, `${assignment}-`, `${assignment}_`]
      .filter((prefix) => id.toLowerCase().startsWith(prefix.toLowerCase()))
      .map((prefix) => id.slice(prefix.length))
      .find(isKnown) ?? id;
  const find = finderAmong(directory, ids.map(bare), false);
  return ({ id }) =>
    isKnown(bare(id)) ? choose(find(bare(id)), directory.sharing(bare(id))) : choose(directory.withName(id));
}
