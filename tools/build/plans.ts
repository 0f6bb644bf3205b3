// Makes and proves each built-in assignment's Plan for the default seed.
import { planPath } from "../../harness/authoring/node/built-in.ts";
import { openAuthored } from "../../harness/grader.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { writeWhole } from "../../harness/runtimes/node/write.ts";

for (const { assignment, plan } of await openAuthored(resolveSettings({})))
  await writeWhole(planPath(assignment.id), JSON.stringify(await plan()));
