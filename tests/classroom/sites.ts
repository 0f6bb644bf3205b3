// Made-up course sites. Each gives a download and an export of what really happened, and shows only what the real one does.
import Papa from "papaparse";
import { type Files, saved, zip } from "./support.ts";

export interface Member {
  login: string;
  /** The oldest first, each on a day of March at half past nine. */
  attempts: { day: number; code: string }[];
  /** The site has lost the files, or has reopened the attempt. */
  isWithheld?: boolean;
  cell?: string;
  comment?: string;
}

export const DEADLINE = "2026-03-14 23:59";

type Known = Member & { number: number; first: string; last?: Member["attempts"][number] };

interface Site {
  column: string;
  header: string[];
  row(it: Known): (string | number)[];
  filesOf(it: Known & { last: object }): Files;
  /** Only the last attempt exists, since each one overwrites the one before. */
  overwrites?: boolean;
}

const CANVAS = {
  column: "Lab 02",
  header: ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 02 (2)"],
  row: (it: Known) => [`Made, ${it.first}`, it.number, `S${it.number}`, it.login, "A", it.cell ?? ""],
};

export const SITES: Record<string, Site> = {
  Canvas: {
    ...CANVAS,
    filesOf({ login, number, last, attempts: { length } }) {
      const name = length > 1 ? `nim-${length - 1}.ts` : "nim.ts";
      return {
        [`made${login}${last.day > 14 ? "_LATE" : ""}_${number}_9${number}${length}_${name}`]: last.code,
      };
    },
  },
  Moodle: {
    column: "Grade",
    header:
      "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade),Feedback comments".split(
        ",",
      ),
    row: (it) => [
      `Participant ${it.number}`,
      `${it.first} Made`,
      `${it.login}@example.edu`,
      it.last ? "Submitted for grading" : "No submission",
      it.cell ?? "",
      "10.00",
      it.last ? `${it.last.day} March 2026, 9:30 AM` : "-",
      "-",
      (it.comment ?? "").replace(/<.*?>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code)),
    ],
    filesOf: (it) =>
      it.isWithheld ? {} : { [`${it.first} Made_${it.number}_assignsubmission_file/nim.ts`]: it.last.code },
    overwrites: true,
  },
  Brightspace: {
    column: "Lab 02",
    header: [
      "OrgDefinedId",
      "Username",
      "Last Name",
      "First Name",
      "Lab 02 Points Grade",
      "End-of-Line Indicator",
    ],
    row: (it) => [`#0${it.number}`, `#${it.login}`, "Made", it.first, it.cell ?? "", "#"],
    filesOf: ({ number, first, attempts }) =>
      Object.fromEntries(
        attempts.map(({ day, code }) => [
          `7${number}-55 - ${first} Made - Mar ${day}, 2026 930 AM/nim.ts`,
          code,
        ]),
      ),
  },
  Blackboard: {
    column: "Lab 02",
    header: [
      "Last Name",
      "First Name",
      "Username",
      "Lab 02 [Total Pts: 10 Score] |409",
      "Feedback to Learner",
    ],
    row: (it) => ["Made", it.first, it.login, it.cell ?? (it.last ? "Needs Grading" : ""), it.comment ?? ""],
    filesOf: ({ login, attempts, isWithheld }) =>
      Object.fromEntries(
        attempts.map(({ day, code }) => {
          const start = `Lab 02_${login}_attempt_2026-03-${day}-09-30-00`;
          return isWithheld ? [`${start}.txt`, `Name: Made (${login})\n`] : [`${start}_nim.ts`, code];
        }),
      ),
  },
  Gradescope: {
    ...CANVAS,
    filesOf: ({ number, last }) => ({ [`submission_${number}/nim.ts`]: last.code }),
  },
};

export function siteWith(name: string, members: Member[]) {
  const site = SITES[name];
  const known = () =>
    members.map((it, index) => ({
      ...it,
      number: 101 + index,
      first: it.login.replace(/./, (letter) => letter.toUpperCase()),
      last: it.attempts.at(-1),
    }));
  const place = site.header.findIndex((it) => it.startsWith(site.column));
  return {
    download() {
      const submitters = known().filter(({ last }) => last);
      const time = ({ day }) => ({ ":created_at": `2026-03-${day} 09:30:00` });
      const records = submitters.map(({ number, last, attempts }) => [
        `submission_${number}`,
        {
          ":submitters": [{ ":sid": `S${number}` }],
          ...time(last),
          ":history": attempts.slice(0, -1).map(time),
        },
      ]);
      const metadata = name === "Gradescope" && {
        "submission_metadata.yml": JSON.stringify(Object.fromEntries(records)),
      };
      return saved("submissions.zip", zip(Object.assign({}, metadata, ...submitters.map(site.filesOf))));
    },
    /** The flags that give a fresh export. */
    export: () => ({
      gradebook: saved("export.csv", Papa.unparse([site.header, ...known().map(site.row)])),
      column: site.column,
    }),
    /** Imports `upload.csv`, and returns whose rows it had. */
    import(rows: Record<string, string>[]): string[] {
      return rows.map((row) => {
        const isTheirs = (it: Known) =>
          site.header
            .slice(0, 3)
            .every((name, column) => !(name in row) || row[name] === String(site.row(it)[column]));
        const member = members[known().findIndex(isTheirs)];
        member.cell = Number(row[site.header[place]]).toFixed(2);
        member.comment = row["Feedback comments"] ?? row["Feedback to Learner"];
        return member.login;
      });
    },
  };
}
