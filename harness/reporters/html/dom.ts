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

/** The bytes of an element that holds them deflated, in base64. */
export async function unpackEmbedded(id: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([fromBase64(embedded(id))]).stream();
  return new Uint8Array(
    await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
}

export async function unpackJson<Data>(id: string): Promise<Data> {
  return JSON.parse(new TextDecoder().decode(await unpackEmbedded(id)));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Only browsers since 2025 have the quick way.
  if ("fromBase64" in Uint8Array && typeof Uint8Array.fromBase64 === "function")
    return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
