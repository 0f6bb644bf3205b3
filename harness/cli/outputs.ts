// The one rule of every command that writes: it replaces only what nimgrade made.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { GraderFault } from "../model/fault.ts";
import { isFolder } from "../runtimes/node/disk.ts";

/** A new repository, or a folder that has only been looked at, is as good as empty. */
const NOBODYS_WORK = [".git", ".DS_Store"];
/** Nothing that nimgrade writes is as large. */
const MOST_BYTES = 256 * 1024 * 1024;

function refuse(message: string): never {
  throw new GraderFault("usage", message);
}

export function isEmptyFolder(folder: string): boolean {
  if (!existsSync(folder)) return true;
  return isFolder(folder) && readdirSync(folder).every((name) => NOBODYS_WORK.includes(name));
}

/** Refuses a folder that holds someone's work. `purpose` is what would be written in it. */
export function requireEmpty(folder: string, purpose: string): void {
  const advice = `Choose a new or empty folder for the ${purpose}.`;
  if (folder === "") refuse(`The folder has no name. ${advice}`);
  if (isEmptyFolder(folder)) return;
  if (!isFolder(folder)) refuse(`${folder} is not a folder. ${advice}`);
  const found = readdirSync(folder).find((name) => !NOBODYS_WORK.includes(name));
  refuse(`${folder} is not empty: it holds ${found}. ${advice}`);
}

/**
 * Refuses a file that holds someone's work. An empty one holds none, and nor does a device or a pipe.
 * @param kind What would be written, such as "report".
 * @param isOurs Whether these bytes are an earlier one.
 */
export function requireReplaceable(path: string, kind: string, isOurs: (bytes: Buffer) => boolean): void {
  if (path === "") refuse(`--out needs the name of a file, for the ${kind}.`);
  if (isFolder(path) || /[\\/]$/.test(path)) refuse(`${path} is a folder. Name a file for the ${kind}.`);
  const found = existsSync(path) ? statSync(path) : undefined;
  if (!found?.isFile() || found.size === 0) return;
  if (found.size > MOST_BYTES || !isOurs(readFileSync(path)))
    refuse(`${path} exists and is not a ${kind} that nimgrade made. Choose another --out, or delete it.`);
}
