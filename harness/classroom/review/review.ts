// What a person should look at that shows only when students are compared.
import { someOf } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { compareText, distinct, groupBy } from "../collections.ts";
import { wordsOf } from "../people/person.ts";
import { describeStudent, REVIEW_KINDS, type ReviewItem } from "../results.ts";

const MOST_NAMED = 4;

/** The whole review list, with the most pressing kind first. `others` are items found elsewhere. */
export function reviewClass(all: Graded[], others: ReviewItem[]): ReviewItem[] {
  const kinds = Object.keys(REVIEW_KINDS);
  return [...others, ...all.flatMap(({ review }) => review), ...partners(all), ...copies(all)].sort(
    (a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || compareText(a.student, b.student),
  );
}

function copies(all: Graded[]): ReviewItem[] {
  const alike = groupBy(
    all.filter(({ shape }) => shape !== undefined),
    ({ shape }) => shape,
  );
  return [...alike.values()].flatMap((same) => {
    const circles = [...groupBy(same, ({ circle }) => circle).values()];
    if (circles.length === 1) return [];
    return circles.flatMap((own) => {
      const named = circles
        .slice(0, MOST_NAMED + 1)
        .filter((it) => it !== own)
        .flat()
        .slice(0, MOST_NAMED);
      const more = same.length - own.length - named.length;
      const list = named.map(describe).join(", ") + (more > 0 ? ` and ${more} more` : "");
      const detail = `Apart from comments, layout and names, the file is the same as that of ${list}.`;
      return own.map(({ grade }): ReviewItem => ({ student: grade.student, kind: "copy", detail }));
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
    const detail = `Has no credit, but is named in the opening comment of ${authors}. If they worked together, give them a group in --roster.`;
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
