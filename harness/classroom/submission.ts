import type { Item } from "./sources/item.ts";

export interface Student {
  /** The folder's name, or the platform's id. */
  id: string;
  name: string;
  email?: string;
}

/** Where one student's work is. Plain data, so that it can be sent to a worker. */
export type Work =
  /** `entry` is the file to grade, whatever its name. When absent, it is searched for, and then in `otherwise`. */
  | { kind: "files"; items: Item[]; entry?: string; otherwise?: Item[] }
  | { kind: "repository"; gitFolder: Item; isBare: boolean }
  | { kind: "refused"; reason: string };

export interface Submission {
  student: Student;
  work: Work;
  /** In milliseconds since 1970, where the download says. */
  submittedAt?: number;
  /** The platform's own word, where it gives no time. */
  markedLate?: boolean;
}

export type Platform = "canvas" | "moodle" | "blackboard" | "gradescope" | "git" | "plain";

/** What was read of a repository's history. */
export interface History {
  branch: string | null;
  /** The commit that was graded. Null when none was in time. */
  commit: string | null;
  committedAt: number | null;
  laterCommits: number;
}
