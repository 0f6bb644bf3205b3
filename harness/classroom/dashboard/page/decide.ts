// The buttons and the form with which a student's score is settled.
import { button, type Content, make, span } from "../../../reporters/html/dom.ts";
import type { Override } from "../../results.ts";
import type { StudentRow } from "../data.ts";
import { type Decisions, describeRuling, isAcceptable, type Ruling } from "./decisions.ts";

/** Makes one student's controls. Wherever else the page shows theirs, it follows. */
export type Decide = (row: StudentRow) => HTMLElement;

export function decider(decisions: Decisions, points: number): Decide {
  const redraws = new WeakMap<Element, (students?: string[]) => void>();
  decisions.watch((students) => {
    for (const element of document.querySelectorAll(".decision")) redraws.get(element)?.(students);
  });

  return (row) => {
    // A click in here is not one on the table's row.
    const element = make("div", {
      className: "decision",
      role: "group",
      onclick: (it) => it.stopPropagation(),
    });
    element.ariaLabel = `Score of ${row.name}`;
    const action = (label: string, act: () => void): HTMLElement => button("plain", act, label);
    const decide = (ruling: Ruling): void => decisions.decide(row, ruling);

    function draw(): void {
      const hadFocus = element.contains(document.activeElement);
      element.replaceChildren(...contents().filter((it) => it instanceof Node));
      if (hadFocus) element.querySelector("button")?.focus();
    }

    function contents(): Content[] {
      const { score, override, outcome } = row;
      const decision = decisions.of(row);
      if (decision !== undefined)
        return [
          span("badge decided", describeRuling(decision, points)),
          action("Undo", () => decisions.forget([row.student])),
          action("Change", edit),
          decision.action === "set" && span("detail", decision.reason),
        ];
      // The gradebook takes no score for them.
      if (outcome === "excused") return [];
      return [
        isAcceptable(row) &&
          score !== null &&
          action(`Accept ${score}/${points}`, () => decide({ action: "accept", score })),
        action("Set score", edit),
        override && action("Remove override", () => decide({ action: "undo" })),
      ];
    }

    function edit(): void {
      const decision = decisions.of(row);
      const save = (override: Override): void => decide({ action: "set", ...override });
      element.replaceChildren(
        scoreForm(decision?.action === "set" ? decision : row.override, points, save, draw),
      );
      element.querySelector("input")?.select();
      element.querySelector("input")?.focus();
    }

    redraws.set(element, (students) => {
      if (students?.includes(row.student) ?? !element.querySelector("form")) draw();
    });
    draw();
    return element;
  };
}

function scoreForm(
  start: Override | undefined,
  points: number,
  save: (override: Override) => void,
  cancel: () => void,
): HTMLElement {
  // A field of the type "number" drops a decimal comma in some browsers, so that 0,5 would be 5.
  const score = make("input", { inputMode: "decimal", required: true, value: String(start?.score ?? "") });
  const reason = make("input", { required: true, pattern: ".*\\S.*", value: start?.reason ?? "" });
  const feedback = make("input", { value: start?.feedback ?? "" });
  const typedScore = (): number =>
    Number(/^(\d+\.?\d*|\.\d+)$/.exec(score.value.trim().replace(",", "."))?.[0]);
  score.oninput = () =>
    score.setCustomValidity(typedScore() <= points ? "" : `Type a number from 0 to ${points}.`);
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    save({ score: typedScore(), reason: tidy(reason.value), feedback: tidy(feedback.value) });
  };
  const onkeydown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    // It would close the report around the form too.
    event.preventDefault();
    cancel();
  };
  return make(
    "form",
    { onsubmit, onkeydown },
    make("label", {}, `Score, out of ${points}`, score),
    make("label", {}, "Reason, for the staff", reason),
    make("label", {}, "Feedback, for the student (optional)", feedback),
    make(
      "p",
      {},
      make("button", { className: "plain primary" }, "Save"),
      " ",
      button("plain", cancel, "Cancel"),
    ),
  );
}

/** As `batch` reads a cell, so that the override is known for this decision when it comes back. */
function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim().normalize();
}
