export type Content = Node | string | false | null | undefined;

/** Makes an element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...contents: Content[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...contents.filter((content): content is Node | string => Boolean(content)));
  return element;
}

export function button(className: string, onclick: () => void, ...contents: Content[]): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, ...contents);
}

export function span(className: string, ...contents: Content[]): HTMLSpanElement {
  return make("span", { className }, ...contents);
}

export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}
