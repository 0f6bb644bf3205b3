import { accessSync, constants, existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { packagePath } from "../../node/installation.ts";
import type { Interpreter } from "./interpreter.ts";

const WORK_FOLDER = "/submission";

/** Where the dynamic linker finds what the interpreter and its extension modules need. */
const SYSTEM_LIBRARIES = [
  "/lib",
  "/lib64",
  "/usr/lib",
  "/usr/lib64",
  "/usr/local/lib",
  "/nix/store",
  "/etc/ld.so.cache",
  "/etc/alternatives",
  "/usr/share/zoneinfo",
  // Debian keeps a part of matplotlib outside the package.
  "/usr/share/matplotlib",
  "/etc/matplotlibrc",
];
const DEVICES = ["/dev/null", "/dev/zero", "/dev/urandom"];

export function findBubblewrap(): string | undefined {
  if (process.platform !== "linux") return undefined;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, "bwrap")).find(isProgram);
}

export const BLOCKED_BY_APPARMOR =
  "AppArmor keeps bubblewrap from making a user namespace (allow it with: " +
  "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0, or give bwrap an AppArmor profile with `userns,`)";

/** As on Ubuntu from 24.04 on. The rule does not bind root. */
export function isBlockedByAppArmor(
  setting = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns",
  uid = process.getuid?.(),
): boolean {
  return uid !== 0 && existsSync(setting) && readFileSync(setting, "utf8").trim() === "1";
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/**
 * The arguments for a sandbox with no network and no other process, in which only the interpreter and
 * its libraries can be seen. `diskBytes` bounds the two writable folders; bubblewrap knows it from 0.7 on.
 */
export function sandboxArguments(python: Interpreter, diskBytes: number | undefined): string[] {
  // An editable install can put any project folder on the module path. Only installed packages are shown.
  const modules = python.path.filter(
    (entry) => /\/(site|dist)-packages(\/|$)/.test(entry) || isWithin(entry, join(python.home, "lib")),
  );
  const wanted = [
    ...SYSTEM_LIBRARIES,
    join(python.home, "lib"),
    join(python.home, "lib64"),
    join(python.home, "share/zoneinfo"),
    ...modules,
    python.executable,
  ];
  const visible = [...new Set(wanted)].filter(existsSync);
  const outermost = visible.filter((path) => !visible.some((other) => isWithin(dirname(path), other)));
  // A global install puts nimgrade, with its reference solutions, among the system's libraries.
  const ours = realpathSync(packagePath());
  const hidden = outermost.flatMap((path) => {
    const real = realpathSync(path);
    return isWithin(ours, real) ? [path + ours.slice(real.length)] : [];
  });
  const size = diskBytes === undefined ? [] : ["--size", String(diskBytes)];
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...[WORK_FOLDER, "/tmp"].flatMap((folder) => [...size, "--tmpfs", folder]),
    ...outermost.flatMap((path) => ["--ro-bind", path, path]),
    ...hidden.flatMap((path) => ["--tmpfs", path, "--remount-ro", path]),
    ...DEVICES.flatMap((path) => ["--dev-bind", path, path]),
    ...["--remount-ro", "/", "--chdir", WORK_FOLDER, "--"],
  ];
}
