import { formatByName } from "../../source/language.ts";
import { OTHER_ARCHIVE, ZIP } from "../sources/collect.ts";
import { asRoot, type Item, isIgnored, peek } from "../sources/item.ts";
import type { RepositoryWork, Submission, Work } from "../submission.ts";
import { type NameTest, stemOf } from "./layout.ts";

/** A folder, an archive or a code file that is named after a student. */
export function isStudentItem({ name, kind }: Item, isUsualName: NameTest): boolean {
  if (name.includes("/")) return false;
  return kind !== "file" || (isStudentFile(name) && !isUsualName(name));
}

function isStudentFile(name: string): boolean {
  return formatByName(name) !== undefined || ZIP.test(name) || OTHER_ARCHIVE.test(name);
}

/** A folder or a file for each student. The folders may be git repositories. */
export function readPlain(
  items: Item[],
  hasDeadline: boolean,
): { isGit: boolean; submissions: Submission[] } {
  const repositories = items.map(
    (item) => repositoryIn(item) ?? (hasDeadline ? wrappedRepository(item) : undefined),
  );
  const isGit = 2 * repositories.filter(Boolean).length >= items.length;
  const workOf = (item: Item, repository: RepositoryWork | undefined): Work => {
    // In a class of plain folders, a student who happens to use git may not have committed their work.
    if (repository !== undefined && (isGit || hasDeadline || repository.isBare)) return repository;
    if (!isGit || !hasDeadline) return filesOf(item);
    const reason = `${item.name} is not a git repository, so what it held at the deadline is not known.`;
    return { kind: "refused", reason };
  };
  const submissions = items.map((item, index): Submission => {
    const repository = repositories[index];
    const id = repository?.isBare ? item.name.replace(/\.git$/, "") : idOf(item);
    const attempt = { work: workOf(item, repository) };
    return { site: isGit ? "git" : "plain", submitter: { id, name: id }, attempts: [attempt] };
  });
  return { isGit, submissions };
}

function idOf({ name, kind }: Item): string {
  if (kind === "folder" || !isStudentFile(name)) return name;
  return OTHER_ARCHIVE.test(name) ? name.replace(OTHER_ARCHIVE, "") : stemOf(name);
}

function filesOf(item: Item): Work {
  const isCode = item.kind === "file" && formatByName(item.name) !== undefined;
  return { kind: "files", items: [asRoot(item)], entry: isCode ? item.name : undefined };
}

/** A clone that is all that a student's folder holds, as in `ada/lab02/.git`. */
function wrappedRepository(item: Item): RepositoryWork | undefined {
  const [only, ...others] = peek(item).filter((child) => !isIgnored(child));
  return only !== undefined && others.length === 0 ? repositoryIn(only) : undefined;
}

/** A `.git` that is a file or a link could point at a classmate's work, so only a folder counts. */
export function repositoryIn(item: Item): RepositoryWork | undefined {
  const children = peek(item);
  const gitFolder = children.find(({ name, kind }) => name === ".git" && kind === "folder");
  const hasFiles = !children.every(isIgnored);
  if (gitFolder !== undefined) return { kind: "repository", gitFolder, isBare: false, hasFiles };
  const isBare = ["HEAD", "objects"].every((mark) => children.some(({ name }) => name === mark));
  return isBare ? { kind: "repository", gitFolder: item, isBare, hasFiles: false } : undefined;
}
