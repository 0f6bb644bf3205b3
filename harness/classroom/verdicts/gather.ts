import { posix } from "node:path";
import { identify } from "../../grading/identify.ts";
import type { Grader } from "../../model/grader.ts";
import { failedChecks, type Report } from "../../model/report.ts";
import { decodeText } from "../../source/decode.ts";
import { formatByName } from "../../source/language.ts";
import { type Collected, collect, ZIP } from "../sources/collect.ts";
import type { Item } from "../sources/item.ts";
import { refuse } from "../sources/limits.ts";
import { withPastedWork } from "../sources/pasted.ts";
import type { FileWork } from "../submission.ts";

/** The files of one attempt. */
export async function gather(
  { items, spares = [], otherwise }: FileWork,
  grader: Grader,
): Promise<Collected> {
  const [{ id, stems }] = grader.assignments;
  const collected = withPastedWork(await collect(items), stems[0] ?? id);
  const isEmptyHanded = (): boolean =>
    identify(grader, { kind: "memory", files: collected.files }).subject === undefined;
  return otherwise !== undefined && isEmptyHanded()
    ? gather(otherwise, grader)
    : withImported(collected, spares);
}

async function withImported(collected: Collected, spares: Item[]): Promise<Collected> {
  const absent = spares.filter(
    ({ kind, name }) => kind === "file" && !ZIP.test(name) && !collected.files.has(name),
  );
  if (absent.length === 0) return collected;
  const code = [...collected.files]
    .flatMap(([path, bytes]) => (formatByName(path) ? [decodeText(bytes)] : []))
    .join("\n");
  const wanted = absent.find(({ name }) =>
    ["/", "import ", "from "].some((it) => code.includes(it + posix.parse(name).name)),
  );
  if (wanted === undefined) return collected;
  const files = new Map([...collected.files, ...(await collect([wanted])).files]);
  return withImported(
    { ...collected, files },
    absent.filter((it) => it !== wanted),
  );
}

/** What is found missing may lie behind a link, or in an archive that was not opened. That is no zero. */
export function refuseIfUnseen(report: Report, { gaps }: Collected): void {
  for (const { failure } of failedChecks(report)) {
    const spoilt = gaps.find(({ mayBeSpoilt }) => mayBeSpoilt);
    if (spoilt !== undefined && ["syntax-error", "missing-file"].includes(failure.kind))
      refuse(
        `${spoilt.path} is ${spoilt.what} that does not read as the assignment's code. The site's editor may have changed it.`,
      );
    const isMissed = (path: string): boolean =>
      failure.kind === "missing-file" ||
      (["missing-package", "exception"].includes(failure.kind) &&
        failure.message.includes(posix.parse(path).name));
    const gap = gaps.find(({ path, mayBeSpoilt }) => !mayBeSpoilt && isMissed(path));
    if (gap !== undefined) refuse(`${gap.path} is ${gap.what}, which is not opened. The work may be in it.`);
  }
}
