// The built-in assignments, read as any instructor's would be, so that no command has to compile them.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { packedPath } from "../../harness/authoring/node/built-in.ts";
import { packAssignment } from "../../harness/authoring/node/pack.ts";
import { BUILT_IN } from "../../specs/index.ts";

export function packBuiltIns(): void {
  for (const id of BUILT_IN) {
    const { module, starters } = packAssignment(`specs/${id}`);
    mkdirSync(dirname(packedPath(id)), { recursive: true });
    writeFileSync(packedPath(id), JSON.stringify({ module, starters }));
  }
}

/** A stored Plan only saves time, so it is made in a process whose failure does not fail an install. */
export function storePlans(): void {
  const { status } = spawnSync(process.execPath, ["tools/run.js", "tools/build/plans.ts"], {
    stdio: "inherit",
  });
  if (status !== 0)
    console.error("The built-in Plans were not stored. Each run will make its own, which is slower.");
}
