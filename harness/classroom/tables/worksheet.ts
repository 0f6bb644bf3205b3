// Moodle's grading worksheet. Its headers are in the user's language, but their order is always the same:
// identifier, name, other ids, status, three dates, group, grade, maximum or scale, whether it can be changed, when it was
// submitted, online text, when it was graded, and feedback.
import { distinct } from "../collections.ts";
import type { Timing } from "../submission.ts";
import { columnsLike, type Form, ID_HEADER, idIn } from "./forms.ts";
import { timeInAnyLanguage } from "./languages.ts";
import { parseNumber, type Row, type Table, textAt } from "./table.ts";
import { dayOrderOf } from "./time.ts";

/** `Participant 123`, in any language. */
const PARTICIPANT = /^(?<word>\D+)(?<number>\d+)$/;
const TIME = /^(?=.*\p{Nd}{4}|.*\d\/\d+\/\d).*\p{Nd}[:h. ]+\p{Nd}{2}/u;
const TIME_OR_NONE = new RegExp(`^-$|${TIME.source}`, "u");
const TIME_OR_BLANK = new RegExp(`^-?$|${TIME.source}`, "u");
const DRAFT =
  /draft|entwurf|borrador|brouillon|bozza|rascunho|esborrany|concept|utkast|kladde|luonnos|robocza|návrh|piszkozat|taslak|черновик|чернетка|προσχέδιο|טיוטה|مسودة|下書き|草稿|초안/i;

export function moodleForm(table: Table, grade: number): Form | undefined {
  const { rows, names } = table;
  const named = (pattern: RegExp): number | undefined => columnsLike(table, pattern)[0];
  const identifier = named(/^identifier$/i) ?? (startsWithParticipants(table) ? 0 : undefined);
  if (identifier === undefined) return undefined;
  const isEnglish = named(/^full name$/i) !== undefined || named(/^grade$/i) !== undefined;
  const holds = (column: number, pattern: RegExp): boolean =>
    rows.every((row) => pattern.test(textAt(row, column)));
  const between = [...names.keys()].filter((column) => column > identifier + 1 && column < grade);
  const ids = between.filter((column) => ID_HEADER.test(names[column] ?? "") || holds(column, /^\S+@\S+$/));
  const dates = between.filter((column) => column > identifier + 2 && holds(column, TIME_OR_BLANK));
  const others = between.filter((column) => !ids.includes(column) && !dates.includes(column));
  const times = [...names.keys()].filter((column) => column > grade + 2 && holds(column, TIME_OR_NONE));

  const name = isEnglish ? (named(/^full name$/i) ?? -1) : identifier + 1;
  const statuses = named(/^status$/i) === undefined ? others : columnsLike(table, /^status$/i);
  // A text counts as a group's name only if the download has a folder of that name, so a wide guess is safe.
  const groups = isEnglish ? columnsLike(table, /^group$/i) : others;
  const maximum =
    rows[0] && textAt(rows[0], (isEnglish ? named(/^(maximum grade|scale)$/i) : grade + 1) ?? -1);
  // The three dates are when the work opens, is due, and is cut off.
  const due = isEnglish
    ? named(/^due date$/i)
    : dates.findLast((it) => [it - 1, it + 1].every((next) => dates.includes(next)));
  const unnamedDates = isEnglish || due !== undefined ? [] : dates;
  const order = dayOrderOf([...times, ...dates].flatMap((column) => rows.map((row) => textAt(row, column))));
  const submitted = isEnglish ? named(/^last modified ?\(submission\)$/i) : times.at(-2);
  const graded = isEnglish ? named(/^last modified ?\(grade\)$/i) : times.at(-1);
  const afterGraded = graded !== undefined && graded + 1 < names.length ? graded + 1 : undefined;
  const feedback = isEnglish ? named(/^feedback comments$/i) : afterGraded;
  const participantOf = (row: Row): string => PARTICIPANT.exec(textAt(row, identifier))?.groups?.number ?? "";
  return {
    site: "moodle",
    ids: [{ kind: "moodle", of: participantOf }, ...ids.map((column) => idIn(table, column))],
    nameOf: (row) => textAt(row, name),
    maximum: parseNumber(maximum ?? ""),
    scale: maximum && parseNumber(maximum) === undefined ? maximum : undefined,
    foreignDates: isEnglish ? undefined : graded,
    needed: [identifier, name, graded ?? -1].filter((column) => column >= 0),
    feedback: feedback === undefined ? undefined : { column: feedback, isStripped: true },
    detailsOf(row) {
      const status = statuses.map((column) => textAt(row, column)).join(" - ");
      const time = textAt(row, submitted ?? -1);
      return {
        names: [textAt(row, name), textAt(row, identifier)],
        sharedNames: groups.map((column) => textAt(row, column)).filter(Boolean),
        isDraft: DRAFT.test(status),
        hasAttempt: TIME.test(time) || /^(reopened|submitted|draft)/i.test(status),
        timing: {
          ...timeInAnyLanguage(time, order),
          ...datesIn(
            status,
            textAt(row, due ?? -1),
            unnamedDates.some((it) => TIME.test(textAt(row, it))),
          ),
        },
      };
    },
  };

  /** The only date that a status ever holds is the end of an extension. */
  function datesIn(status: string, due: string, hasOtherDates: boolean): Timing {
    const extension = status.split(" - ").find((part) => /\p{Nd}{4}|\d[:/]\d|extension/iu.test(part));
    const texts = [extension?.replace(/^\D*?[:：]/, ""), TIME.test(due) ? due : undefined];
    const [extendedTo, dueAt] = texts.map((text) => {
      if (text === undefined) return undefined;
      const { submittedAt, isRough } = timeInAnyLanguage(text, order);
      // Moodle shows whole minutes.
      return submittedAt === undefined || isRough ? null : submittedAt + 59_999;
    });
    return {
      dueAt: dueAt ?? undefined,
      extendedTo: extendedTo ?? undefined,
      mayHaveLonger: hasOtherDates || extendedTo === null || dueAt === null,
    };
  }
}

function startsWithParticipants(table: Table): boolean {
  const [header = ""] = table.names;
  if (
    columnsLike(table, /^id$/i).some((column) => column > 0) ||
    (ID_HEADER.test(header) && !/^id$/i.test(header))
  )
    return false;
  const [word, ...otherWords] = distinct(
    table.rows.map((row) => PARTICIPANT.exec(textAt(row, 0))?.groups?.word),
  );
  // A letter or two before a number is a school's id.
  return word !== undefined && otherWords.length === 0 && !/^[ -~]{1,3}$/.test(word);
}
