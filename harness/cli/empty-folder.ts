import { existsSync, readdirSync, statSync } from "node:fs";
import { GraderFault } from "../model/fault.ts";

/** A new repository, or a folder that has only been looked at, is as good as empty. */
const NOBODYS_WORK = [".git", ".DS_Store"];

/** Refuses a folder that holds someone's work. `purpose` is what would be written in it. */
export function requireEmpty(folder: string, purpose: string): void {
  const refuse = (why: string): never => {
    throw new GraderFault("usage", `${why} Choose a new or empty folder for the ${purpose}.`);
  };
  if (folder === "") refuse("The folder has no name.");
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) refuse(`${folder} is not a folder.`);
  const found = readdirSync(folder).find((name) => !NOBODYS_WORK.includes(name));
  if (found !== undefined) refuse(`${folder} is not empty: it holds ${found}.`);
}
