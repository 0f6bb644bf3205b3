import { availableParallelism } from "node:os";
import { type Mutation, mutate } from "../../authoring/mutants.ts";
import type { Authored } from "../../authoring/node/authored.ts";
import type { Edit } from "../../diagnosis/edits.ts";
import type { Setup } from "../../model/grader.ts";
import { describeLocation } from "../../model/report.ts";
import { clip, inertLine, plural } from "../../model/text.ts";
import { textOf } from "../../source/syntax.ts";

/** Prints what the checks do not notice, and tells whether a case was found that they need. */
export async function reportMutants(authored: Authored, setup: Setup): Promise<boolean> {
  const reference = authored.reference();
  const { count, survivors } = await mutate(
    setup,
    reference,
    authored.checks,
    await authored.plan(),
    availableParallelism(),
  );
  const [missed, alike] = [true, false].map((wanted) =>
    survivors.filter(({ caughtBy }) => Boolean(caughtBy) === wanted),
  );
  const section = (heading: string, some: Mutation["survivors"] = []): string[] =>
    some.length === 0
      ? []
      : [
          "",
          heading,
          ...some.flatMap(({ edit, caughtBy }) => [
            `  ${describeEdit(edit)}`,
            ...(caughtBy ? [`    Add to ${caughtBy.check}:  ${caughtBy.source}`] : []),
          ]),
        ];
  const lines = [
    "",
    `${authored.assignment.id}: ${plural(count, "mutant")} of ${reference.entry}, of which the fixed cases catch ${count - survivors.length}.`,
    ...section("These wrong edits would score 10:", missed),
    ...section(
      "No check notices these edits. Each is harmless or needs a test of yours, since cases are sought only for calls and program:",
      alike,
    ),
  ];
  console.log(lines.map(inertLine).join("\n"));
  return survivors.some(({ caughtBy }) => caughtBy !== undefined);
}

function describeEdit({ node, start, end, text }: Edit): string {
  const { place, text: whole } = node.file;
  // An operator alone would not be found again in its line.
  const [from, to] = textOf(node).includes("\n")
    ? [start, end]
    : [Math.min(start, node.start), Math.max(end, node.end)];
  const brief = (code: string): string => clip(code.replace(/\s+/g, " ").trim(), 60);
  const [before, after] = [whole.slice(from, to), whole.slice(from, start) + text + whole.slice(end, to)].map(
    brief,
  );
  const where = describeLocation({ ...place, line: whole.slice(0, start).split("\n").length });
  return before === after ? `${where}  ${before}  is indented otherwise` : `${where}  ${before}  →  ${after}`;
}
