import type { Group } from "./collections.ts";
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
}

export interface RepositoryWork {
  kind: "repository";
  gitFolder: Item;
  isBare: boolean;
}

/** Where the files of one attempt are. Partners who handed in together share the very same object. */
export type Work = FileWork | RepositoryWork | { kind: "refused"; reason: string };

export interface Timing {
  /** In milliseconds since 1970, where the site says. */
  submittedAt?: number;
  /** The site's own word, for when it gives no time. */
  markedLate?: boolean;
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
  file: FileItem;
}

export interface Submission {
  site: Site;
  submitter: Submitter;
  /** The oldest first. */
  attempts: Group<Attempt>;
  /** How the site takes feedback: in a folder of this name, or in one of these files, the newest first. */
  feedbackTo?: { folder: string } | { attachments: Attachment[] };
}

/** What was read of a repository's history. */
export interface History {
  branch: string | null;
  /** The commit that was graded. Null when none was in time. */
  commit: string | null;
  committedAt: number | null;
  laterCommits: number;
}
