// The built-in assignments, read as any instructor's would be, so that no command has to compile them.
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
