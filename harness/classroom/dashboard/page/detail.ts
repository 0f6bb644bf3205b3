import { describeLocation, type FailedCheck, MAX_SCORE } from "../../../model/report.ts";
import type { Excerpt } from "../../workers/excerpts.ts";
import { type Detail, LOT_SIZE, type StudentRow } from "../data.ts";
import { button, embedded, make, span } from "./dom.ts";

/** Opens one student's failures and source. Escape closes it, and returns the focus. */
export async function showDetail(row: StudentRow, index: number): Promise<void> {
  const {
    failures = [],
    advice = [],
    excerpts = [],
  } = (await unpackLot(Math.floor(index / LOT_SIZE)))[index % LOT_SIZE] ?? {};
  document.querySelector("dialog")?.remove();
  const title = row.name === "" || row.name === row.student ? row.student : `${row.name} (${row.student})`;
  const findings = make(
    "div",
    { className: "findings", tabIndex: 0, role: "region", ariaLabel: "Failures" },
    make("p", {}, row.reason || "Every check passed."),
    row.commit && make("p", { className: "detail" }, "Commit ", make("code", {}, row.commit)),
    ...failures.map(failureCard),
    advice.length > 0 && make("h3", {}, "Advice (not scored)"),
    ...advice.map(({ message }) => make("p", { className: "detail" }, message)),
  );
  const source = make(
    "div",
    { className: "source", tabIndex: 0, role: "region", ariaLabel: "Source" },
    ...excerpts.map(listing),
  );
  const dialog: HTMLDialogElement = make(
    "dialog",
    { ariaLabel: title, onclick: (event) => event.target === dialog && dialog.close() },
    make(
      "header",
      {},
      make("h2", {}, title),
      span(`badge ${row.status}`, row.score === null ? "no score" : `${row.score}/${MAX_SCORE}`),
      button("close", () => dialog.close(), "Close"),
    ),
    make("div", { className: "columns" }, findings, excerpts.length > 0 && source),
  );
  document.body.append(dialog);
  dialog.showModal();
  source.querySelector(".marked")?.scrollIntoView({ block: "center", inline: "start" });
}

function unpackLot(lot: number): Promise<Detail[]> {
  const bytes = Uint8Array.from(atob(embedded(`lot-${lot}`)), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function failureCard({ title, failure }: FailedCheck): HTMLElement {
  const { message, call, expected, actual, printed, location, hint } = failure;
  const fields = Object.entries({
    call,
    expected,
    actual,
    printed,
    at: location && describeLocation(location),
  });
  const terms = fields.flatMap(([name, text]) =>
    text === undefined ? [] : [make("dt", {}, name), make("dd", { className: name }, text)],
  );
  return make(
    "article",
    {},
    make("h3", {}, title),
    make("p", {}, message),
    make("dl", {}, ...terms),
    hint && make("p", { className: "hint" }, `Hint: ${hint}`),
  );
}

function listing({ title, text, marked }: Excerpt): HTMLElement {
  const code = make("pre");
  for (const [index, line] of text.replace(/\n$/, "").split("\n").entries())
    code.append(span(marked.includes(index + 1) ? "line marked" : "line", `${line}\n`));
  return make("section", {}, make("h3", {}, title), code);
}
