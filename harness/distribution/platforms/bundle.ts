// Puts a platform's bundle together.
import { posix } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { zipSync } from "fflate";
import { SEALED_PLAN } from "../../authoring/node/sealed-copy.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Sealed } from "../../model/grader.ts";
import { CONFIG_FILE, type Config } from "../../model/settings.ts";
import { ZIP_OPTIONS } from "../../runtimes/python/embedded/parts.ts";
import { packChecker, portableConfig } from "../checker.ts";
import { tarball } from "../tarball.ts";
import { type Bundle, jsonFile, type Platform } from "./platform.ts";

const LARGE_FILES = "dist/large-files.zip.br";
const LARGE_BYTES = 200_000;
/** For the platform's own tar, which adds folders and names and may compress a little worse. */
const SPARE_BYTES = 64 * 1024;

export function checkerFolder({ home }: Platform): string {
  return posix.join(home, "nimgrade");
}

export async function makeBundle(
  platform: Platform,
  sealed: Sealed,
  config: Config,
): Promise<{ bundle: Bundle; requirements: string[] }> {
  const { points } = config;
  const isSmall = platform.mostBytes !== undefined;
  const { files, requirements } = await packChecker(sealed, { withPython: true, isSmall });
  const unpackedLater = isSmall ? packLargeFiles(files) : [];
  const bundle: Bundle = {
    ...platform.ownFiles(sealed.assignment, requirements),
    [posix.join(platform.home, "requirements.txt")]: {
      content: requirements.map((name) => `${name}\n`).join(""),
      role: "list",
    },
    [posix.join(platform.home, CONFIG_FILE)]: jsonFile({ ...portableConfig(sealed, config), points }),
    // Bundles get committed. A course's own git settings must not drop files or change line ends.
    [posix.join(platform.home, ".gitattributes")]: { content: "* -text\n" },
    [posix.join(checkerFolder(platform), ".gitignore")]: {
      content: `!*\n${unpackedLater.map((path) => `/${path}\n`).join("")}`,
    },
  };
  for (const [path, content] of files) bundle[posix.join(checkerFolder(platform), path)] = { content };
  await requireFit(platform, bundle);
  return { bundle, requirements };
}

/** Puts the large files in one, which Brotli makes smaller than gzip would. Returns their paths. */
function packLargeFiles(files: Map<string, Uint8Array>): string[] {
  const large = [...files].filter(([path, content]) => content.length > LARGE_BYTES && path !== SEALED_PLAN);
  for (const [path] of large) files.delete(path);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };
  files.set(LARGE_FILES, brotliCompressSync(zipSync(Object.fromEntries(large), ZIP_OPTIONS), { params }));
  return large.map(([path]) => path);
}

async function requireFit({ title, mostBytes }: Platform, bundle: Bundle): Promise<void> {
  if (mostBytes === undefined) return;
  const files = Object.entries(bundle).map(([path, { content }]) => [path, Buffer.from(content)] as const);
  const bytes = (await tarball(new Map(files))).length + SPARE_BYTES;
  if (bytes <= mostBytes) return;
  const mebibytes = (count: number): string => `${Math.ceil((count / 2 ** 20) * 10) / 10} MiB`;
  throw new GraderFault(
    "refused",
    `The bundle would take ${mebibytes(bytes)}, and ${title} runs none over ${mebibytes(mostBytes)}. ` +
      "Make the assignment's data files or cases smaller, or grade the repositories with nimgrade batch.",
  );
}
