// Syntax trees on demand. Each request takes a sandbox of its own, in which the code is parsed and never run.

import type { Setup } from "../model/grader.ts";
import type { Session } from "../model/session.ts";
import type { Format } from "../model/source.ts";
import { type Node, rootsOf } from "../source/syntax.ts";
import { openSession, type Subject } from "./open.ts";
import { isProvided } from "./provided.ts";

/** The root of each file and cell that a submission uses, the entry's first. One with a syntax error has none. */
export async function parseSubject(setup: Setup, subject: Subject): Promise<Node[]> {
  const roots = await rootsIn(
    await openSession(setup, { ...subject, mode: { ...subject.mode, wantsSyntax: true } }),
  );
  return roots.filter(({ file }) => !isProvided(subject, file.place.file));
}

export async function parseText({ host, settings }: Setup, text: string, format: Format): Promise<Node[]> {
  const source = { kind: "memory", files: new Map([["text", new TextEncoder().encode(text)]]) } as const;
  const { memoryMiB, outputKiB } = settings.limits;
  const job = {
    source,
    entry: "text",
    format,
    moduleName: "text",
    wanted: {},
    seed: 0,
    memoryMiB,
    outputKiB,
  };
  return rootsIn(await host.openSession({ ...job, wantsSyntax: true }, settings));
}

async function rootsIn(session: Session): Promise<Node[]> {
  try {
    return rootsOf(await session.inspect());
  } finally {
    await session.close();
  }
}
