export interface KindOfDoubt {
  title: string;
  /** The score stays out of `upload.csv` and `feedback.zip` until a person settles it. */
  holds: boolean;
  /** It is not about the score that the work earns, so an override does not answer it. */
  outlastsOverride?: true;
  /** What a person can do about it, beside giving an override. */
  remedy: string;
}

const KINDS = {
  "no-grade": {
    title: "No grade",
    holds: true,
    remedy: "Mend the cause, or give an override.",
  },
  "left-out": {
    title: "A flag of earlier runs is left out",
    holds: true,
    remedy: "Run the command again with it.",
  },
  "unused-row": {
    title: "A row that fits nobody may be meant for them",
    holds: true,
    remedy: "Correct the row's id, or remove the row.",
  },
  "doubtful-reference": {
    title: "Most of the class disagrees with the reference",
    holds: true,
    remedy: "If the download, the reference or the case is wrong, correct it and grade again.",
  },
  "doubtful-join": {
    title: "Doubtful join",
    holds: true,
    remedy: "Correct the id, add it to --roster, or remove what is no student's.",
  },
  "maybe-submitted": {
    title: "May have handed in work",
    holds: true,
    remedy: "Find the work and grade it, or say in --roster whose it is.",
  },
  "doubtful-group": {
    title: "Doubtful group",
    holds: true,
    remedy: "If they did not work together, correct the groups in --roster.",
  },
  "unknown-lateness": {
    title: "Unknown lateness",
    holds: true,
    remedy: "Look up when the work came, and give an override if the score is wrong.",
  },
  "other-file": {
    title: "Another file would pass",
    holds: true,
    remedy: "Give an override if that file counts, or name it with --entry.",
  },
  "run-order": {
    title: "Notebook would pass as it was last run",
    holds: true,
    remedy: "Give an override if that order counts.",
  },
  "other-branch": {
    title: "Another branch would pass",
    holds: true,
    remedy: "Give an override if that branch counts.",
  },
  partner: {
    title: "Partner without credit",
    holds: true,
    remedy: "If they worked together, give them one group in --roster.",
  },
  "kept-grade": {
    title: "Different grade in the gradebook",
    holds: true,
    outlastsOverride: true,
    remedy: "Leave it, or give --replace to overwrite such grades.",
  },
  lowered: {
    title: "Lower than before",
    holds: false,
    outlastsOverride: true,
    remedy: "Give an override if the earlier score should stay.",
  },
  "old-override": {
    title: "Passes since the override was given",
    holds: false,
    outlastsOverride: true,
    remedy: 'Write "none" in its row if the pass should count.',
  },
  "partner-override": {
    title: "Partner has an override",
    holds: false,
    remedy: "Give an override too if it is meant for the group.",
  },
  draft: {
    title: "Draft",
    holds: false,
    remedy: "Give an override if drafts do not count.",
  },
  documentation: {
    title: "Zero for documentation alone",
    holds: false,
    remedy: 'Leave it, or set "advice": ["documentation"].',
  },
  differs: {
    title: "Passes, but differs on another case",
    holds: false,
    remedy: "If the assignment covers that case, add it to the checks.",
  },
  copy: {
    title: "Possible copy",
    holds: false,
    outlastsOverride: true,
    remedy: "Read the files. Short functions can coincide.",
  },
} satisfies Record<string, KindOfDoubt>;

export type ReviewKind = keyof typeof KINDS;

/** Every reason for a person to look at something, the most pressing first. `hold.ts` acts on this table. */
export const REVIEW_KINDS: Record<ReviewKind, KindOfDoubt> = KINDS;

/** What is in doubt about one student, with the file or row at fault. */
export type Doubts = Partial<Record<ReviewKind, string>>;
