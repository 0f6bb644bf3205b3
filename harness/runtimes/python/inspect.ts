import { GraderFault } from "../../model/fault.ts";
import { type Outline, type Problem, textKey } from "../../model/observation.ts";
import type { Inspection, Job } from "../../model/session.ts";
import type { Files } from "../../model/source.ts";
import { codeReader, MAX_NOTEBOOK_BYTES } from "../../source/code.ts";
import { asLastRun, type CodeCell, readNotebook } from "../../source/notebook.ts";
import { asList, asText, parseReply } from "../replies.ts";
import { dataPieces } from "./data.ts";
import type { Dump } from "./dump.ts";
import type { Link } from "./link.ts";
import { syntaxOf } from "./plain.ts";

const INSPECT_MS = 10_000;
const TOO_COMPLEX: Problem = {
  kind: "too-large",
  detail: "The code is too complex to be read within the limits",
};

/** Hands the driver the files that it asks for. No student code has run yet, so its answers are trusted. */
export async function inspect(link: Link, job: Job, files: Files): Promise<Inspection> {
  const readCode = codeReader(files);
  const texts: Outline["texts"] = Object.create(null);
  const send = (message: unknown): void => link.send(JSON.stringify(message));
  const refuse = (problem: Problem): Inspection => ({
    outline: { header: [], definitions: [], texts },
    problem,
  });

  if (job.format === "notebook" && files.size(job.entry) > MAX_NOTEBOOK_BYTES) {
    // It is saved output that makes a notebook so large, and that counts for nothing, so this is no zero.
    throw new GraderFault("refused", `${job.entry} is over 48 MiB. Clear its outputs and save it again.`);
  }
  const notebook = job.format === "notebook" ? readNotebook(files, job.entry) : { cells: null };
  if ("problem" in notebook) return refuse(notebook.problem);
  for (const { number, text } of notebook.cells ?? [])
    texts[textKey({ file: job.entry, cell: number })] = text;
  const cells = notebook.cells && job.isAsLastRun ? asLastRun(notebook.cells) : notebook.cells;
  const defaults = { runsEveryStatement: false, traced: false, erratic: false };
  const told = Object.entries(job).filter(([key, it]) => key !== "source" && it !== undefined);
  send({ ...defaults, ...Object.fromEntries(told), cells, outputBytes: job.outputKiB * 1024 });

  let pieces: ReturnType<typeof dataPieces> | undefined;
  let inspection = refuse(TOO_COMPLEX);
  const ending = await link.listen({ limitMs: INSPECT_MS, totalMs: INSPECT_MS }, (line) => {
    const { list, code, bytes, decoded, text, notebook, rest, done, tooComplex } = parseReply(line);
    if (list !== undefined) send([...files.list(asText(list))]);
    if (notebook !== undefined) send(cellsOf(files, asText(notebook)));
    if (rest !== undefined) {
      pieces ??= dataPieces(files, asList(rest, asText), Object.values(texts).join("\n"));
      send(pieces.next().value ?? null);
    }
    if (code !== undefined) {
      const read = readCode(asText(code));
      if ("text" in read) texts[asText(code)] = read.text;
      send(read);
    }
    // Python reads a file's coding line itself.
    if (bytes !== undefined) send([...files.read(asText(bytes))]);
    if (decoded !== undefined) texts[asText(decoded)] = String(text);
    if (done === undefined) return tooComplex !== undefined;
    const { problem, dumps, ...outline } = done as Outline & { problem: Problem | null; dumps?: Dump[] };
    inspection = {
      outline: { ...outline, texts: Object.assign(texts, outline.texts) },
      problem: problem ?? undefined,
      syntax: dumps && syntaxOf(dumps, texts),
    };
    return true;
  });
  if (ending?.ended !== "exited" || ending.signal === "SIGSEGV") return inspection;
  const cause = ending.stderr.trim().split("\n").at(-1);
  throw new GraderFault("internal", `nimgrade's Python driver failed before running student code: ${cause}`);
}

/** A file that is no notebook has none. */
function cellsOf(files: Files, path: string): CodeCell[] {
  const notebook = readNotebook(files, path);
  return "cells" in notebook ? notebook.cells : [];
}
