import { requireText } from "../checks/mistake.ts";
import { either, fields, requireShape, TEXT } from "../checks/shape.ts";
import type { Hint } from "../model/hint.ts";

/**
 * A question to show beside a failure, when `when` recognises the mistake. Without `when`, it is always shown.
 * `name` is the hint's id, or its id and the title under which a class's dashboard lists the mistake.
 */
export function hint(
  name: string | Pick<Hint, "id" | "title">,
  question: Hint["question"],
  when: Hint["when"] = () => true,
): Hint {
  requireShape("a hint", name, either(TEXT, fields({ id: TEXT, title: TEXT })), "id");
  const { id, title } = typeof name === "string" ? { id: name, title: undefined } : { ...name };
  requireText("a hint", "its id", id);
  for (const text of typeof question === "object" ? [question.script, question.python] : [question])
    requireText(`the hint ${id}`, "its question", text);
  return { id, title, question, when };
}

/** Marks a hint that still fits when a config names another reference, whose answers differ. */
export function general(it: Hint): Hint {
  return { ...it, isGeneral: true };
}
