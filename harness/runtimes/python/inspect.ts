import { codeReader, MAX_NOTEBOOK_BYTES, readData } from "../../grading/submission/code.ts";
import { readNotebook } from "../../grading/submission/notebook.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Outline, type Problem, textKey } from "../../model/observation.ts";
import type { Inspection, Job } from "../../model/session.ts";
import { openFiles } from "../node/disk.ts";
import { asText } from "../replies.ts";
import type { Driver } from "./launch.ts";

const INSPECT_MS = 30_000;

/** Hands the driver the files that it asks for. No student code has run yet, so its answers are trusted. */
export async function inspect({ child, isolation }: Driver, job: Job): Promise<Inspection> {
  const files = openFiles(job.source);
  const readCode = codeReader(files);
  const texts: Outline["texts"] = Object.create(null);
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
  const { entry, moduleName, wanted, seed, memoryMiB, toTheEnd = false } = job;
  const [outputBytes, isolated] = [job.outputKiB * 1024, isolation !== "process"];
  child.send({
    entry,
    cells: notebook.cells,
    toTheEnd,
    moduleName,
    wanted,
    seed,
    memoryMiB,
    outputBytes,
    isolated,
  });

  for (;;) {
    const reply = await child.receive(INSPECT_MS);
    if ("ended" in reply) {
      if (reply.ended === "garbled" || (reply.ended === "exited" && reply.signal === "SIGSEGV")) {
        return refuse({ kind: "too-large", detail: "The code is too complex to be read within the limits" });
      }
      const cause = reply.ended === "exited" ? reply.stderr.split("\n").at(-1) : "no answer";
      throw new GraderFault(
        "internal",
        `nimgrade's Python driver failed before running student code: ${cause}`,
      );
    }
    const { list, code, data, done } = reply.message;
    if (list !== undefined) child.send([...files.list(asText(list))]);
    if (data !== undefined) child.send(readData(files, asText(data)) ?? null);
    if (code !== undefined) {
      const read = readCode(asText(code));
      if ("text" in read) texts[asText(code)] = read.text;
      child.send(read);
    }
    if (done !== undefined) {
      const { problem, ...outline } = done as Outline & { problem: Problem | null };
      return { outline: { ...outline, texts }, problem: problem ?? undefined };
    }
  }
}
