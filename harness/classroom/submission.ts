import type { Doubts } from "./review/kinds.ts";
import type { FileItem, Item } from "./sources/item.ts";

/** Where a download comes from. `git` and `plain` are folders that the instructor has named. */
export type Site =
  "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope" | "autolab" | "git" | "plain";

/** Whose a submission is, in the download's words. It may be a group. */
export interface Submitter {
  /** The folder's name, or the site's id. */
  id: string;
  name: string;
  email?: string;
  /** The site made the id up for this download. */
  isAnonymous?: boolean;
}

export interface FileWork {
  kind: "files";
  items: Item[];
  /** The file to grade, whatever its name. When absent, it is searched for. */
  entry?: string;
  /** Files that belong to the work only if one of `items` imports them. */
  spares?: Item[];
  /** Where to look if `items` hold nothing to grade. */
  otherwise?: FileWork;
  /** The attempt had no file, and `items` are what was typed in its place. */
  isTyped?: boolean;
}

export interface RepositoryWork {
  kind: "repository";
  gitFolder: Item;
  isBare: boolean;
  /** The working copy holds files, which may not have been committed. */
  hasFiles: boolean;
}

/** Where the files of one attempt are. Partners who handed in together share the very same object. */
export type Work = FileWork | RepositoryWork | { kind: "refused"; reason: string };

export interface Timing {
  /** In milliseconds since 1970, where the site says. */
  submittedAt?: number;
  /** The time has a word that is not known, such as a zone, so it may be off by up to a day. */
  isRough?: boolean;
  /** The site's own word, for when it gives no time. */
  markedLate?: boolean;
  /** The site's own deadline for this work, and the end of an extension there. */
  dueAt?: number;
  extendedTo?: number;
  /** The site gives a date that could not be read, and that may allow more time. */
  mayHaveLonger?: boolean;
}

export interface Attempt extends Timing {
  work: Work;
}

/** A file that Canvas takes back with feedback in it. */
export interface Attachment {
  /** The name by which Canvas finds the student. */
  returnAs: string;
  /** The name that it had at home. */
  filename: string;
  /** Absent where the file came with an earlier run's input. */
  file?: FileItem;
}

export interface Submission {
  site: Site;
  submitter: Submitter;
  /** The oldest first. There are none where only an earlier run's input held the submission. */
  attempts: Attempt[];
  /** When the attempts came that the site shows signs of, but whose files the download lacks. */
  lacking?: Timing[];
  /** How the site takes feedback: in a folder of this name, or in one of these files, the newest first. */
  feedbackTo?: { folder: string } | { attachments: Attachment[] };
  /** The file and row that gave its time, where the download does not. */
  place?: string;
  /** Another in the same download has its id. */
  isTwin?: boolean;
  /** Only for one that this run's input lacks: what the last run that had it found. */
  past?: {
    input: string;
    /** Whether it was known whose it is. Absent if there was no roster or gradebook to ask. */
    isJoined?: boolean;
    endsLate: boolean | null;
    doubts: Doubts;
    /** The earlier runs' deadline or penalty, if the last run that had it left that out. */
    lacked?: string;
    /** Those for whom it counted, where its site is not known. */
    owners?: Pick<Submitter, "id" | "name">[];
  };
}

export function isFolder(site: Site): boolean {
  return site === "git" || site === "plain";
}

/** Starts a sentence about a submission. */
export function nameOf({ submitter: { id, name }, place }: Submission): string {
  const details = [name !== id && name, place].filter(Boolean).join("; ");
  return `The submission ${id}${details && ` (${details})`}`;
}

/** The same in every download. One site's id may be a stranger's on another, or in a folder's name. */
export function keyOf({ site, submitter }: Pick<Submission, "site" | "submitter">): string {
  return isFolder(site) ? submitter.id : `${site}/${submitter.id}`;
}

/** What was read of a repository's history. */
export interface History {
  branch: string | null;
  /** The commit that was graded. Null when none was in time. */
  commit: string | null;
  committedAt: number | null;
  laterCommits: number;
}
