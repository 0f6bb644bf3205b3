// What a person should look at that shows only when students are compared.
import { someOf } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { compareText, distinct, groupBy } from "../collections.ts";
import { wordsOf } from "../people/person.ts";
import { describeStudent, type ReviewItem } from "../results.ts";
import { REVIEW_KINDS, type ReviewKind } from "./kinds.ts";

const MOST_NAMED = 4;

/** The whole class's items, and the sets of students whose files are alike. */
export function compareStudents(all: Graded[]): { items: ReviewItem[]; copies: string[][] } {
  const own = all.flatMap(({ grade: { student }, doubts }) =>
    Object.entries(doubts).flatMap(([kind, detail]) =>
      detail ? [{ student, kind: kind as ReviewKind, detail }] : [],
    ),
  );
  const shaped = all.filter(({ shape }) => shape !== undefined);
  const alike = [...groupBy(shaped, ({ shape }) => shape).values()]
    .map((same) => [...groupBy(same, ({ circle }) => circle).values()])
    .filter((circles) => circles.length > 1);
  return {
    items: [...own, ...partners(all), ...partnersOfOverridden(all), ...alike.flatMap(copies)],
    copies: alike.map((circles) => circles.map(([{ grade }]) => grade.student)),
  };
}

/** The most pressing kind first. */
export function inOrder(items: ReviewItem[]): ReviewItem[] {
  const kinds = Object.keys(REVIEW_KINDS);
  return items.toSorted(
    (a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || compareText(a.student, b.student),
  );
}

/** `circles` have the same file, and the students in each worked together. */
function copies(circles: Graded[][]): ReviewItem[] {
  const count = circles.flat().length;
  return circles.flatMap((own) => {
    const named = circles
      .slice(0, MOST_NAMED + 1)
      .filter((it) => it !== own)
      .flat()
      .slice(0, MOST_NAMED);
    const more = count - own.length - named.length;
    const list = named.map(describe).join(", ") + (more > 0 ? ` and ${more} more` : "");
    const detail = `Apart from comments, layout and names, the file is the same as that of ${list}.`;
    return own.map(({ grade }): ReviewItem => ({ student: grade.student, kind: "copy", detail }));
  });
}

function partnersOfOverridden(all: Graded[]): ReviewItem[] {
  return [...groupBy(all, ({ circle }) => circle).values()].flatMap((members) => {
    const overridden = members.filter(({ grade }) => grade.override !== null);
    return members.flatMap(({ grade: { student, score } }): ReviewItem[] => {
      const other = overridden.find(({ grade }) => grade.score !== score);
      const detail =
        other && `Their partner ${describe(other)} has an override of ${other.grade.override?.score}.`;
      return detail === undefined ? [] : [{ student, kind: "partner-override", detail }];
    });
  });
}

/** Those who have no credit, though the opening comment of someone outside their group names them. */
function partners(all: Graded[]): ReviewItem[] {
  const uncredited = all.filter(({ grade }) => !grade.score && grade.override === null && !grade.isExcused);
  const callings = uncredited.flatMap((graded) => callingsOf(graded).map((calling) => ({ calling, graded })));
  if (callings.length === 0) return [];
  const called = groupBy(callings, ({ calling }) => calling);
  const mentions = all.flatMap((author) => {
    const { header = "", circle, grade } = author;
    const words = wordsOf(header);
    const pairs = words.slice(1).map((word, index) => `${words[index]} ${word}`);
    const addresses = header.toLowerCase().match(/[\w.+-]{1,64}@[\w.-]*\w/g) ?? [];
    // A namesake's header names its own author.
    const own = callingsOf(author);
    const found = [...pairs, ...words, ...addresses].filter((it) => called.has(it) && !own.includes(it));
    return distinct(found.flatMap((it) => called.get(it)?.map(({ graded }) => graded) ?? []))
      .filter((partner) => partner.circle !== circle && (grade.score || partner.grade.status === "missing"))
      .map((partner) => ({ partner, author }));
  });
  return [...groupBy(mentions, ({ partner }) => partner)].map(([{ grade }, own]) => {
    const authors = someOf(own.map(({ author }) => describe(author)));
    const detail = `Has no credit, but is named in the opening comment of ${authors}.`;
    return { student: grade.student, kind: "partner", detail };
  });
}

/** The ways in which a header may name someone: two words of their name in either order, or their email. */
function callingsOf({ student: { name, email, person } }: Graded): string[] {
  const [family = "", given] = (person?.name || name).split(",");
  const words = wordsOf(`${given ?? ""} ${family}`);
  const [first = "", last] = [words[0], words.slice(1).at(-1)];
  const emails = [email ?? "", ...(person?.ids ?? []).map(({ value }) => value)].filter((id) =>
    id.includes("@"),
  );
  // Chinese, Japanese and Korean names are written without a space.
  const unspaced = /^[\p{sc=Han}\p{sc=Hangul}]/u.test(first)
    ? [words.join(""), words.toReversed().join("")]
    : [];
  const spaced =
    last === undefined ? [] : [`${first} ${last}`, `${last} ${first}`, words.slice(-2).join(" ")];
  return distinct([...spaced, ...unspaced, ...emails.map((it) => it.toLowerCase())]);
}

function describe({ grade }: Graded): string {
  return describeStudent({ student: grade.student, name: grade.rosterName ?? grade.name });
}
