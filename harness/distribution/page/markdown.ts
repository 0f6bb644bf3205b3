import { Marked } from "marked";
import { escapeMarkup } from "../../model/text.ts";

const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;

/** A page is handed out alone, so only an address on the web leads anywhere. */
function link(href: string, html: string): string {
  if (!WEB_ADDRESS.test(href)) return html;
  return `<a href="${escapeMarkup(href)}" target="_blank" rel="noreferrer">${html}</a>`;
}

const markdown = new Marked({
  // With no token for HTML, it is text like any other.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    link({ href, tokens }) {
      return link(href, this.parser.parseInline(tokens));
    },
    // The page may fetch nothing.
    image: ({ href, text }) =>
      href.startsWith("data:image/")
        ? `<img src="${escapeMarkup(href)}" alt="${escapeMarkup(text)}">`
        : link(href, escapeMarkup(`[Picture: ${text || href}]`)),
  },
  walkTokens(token) {
    if (token.type === "heading") token.depth = Math.max(token.depth, 2);
  },
});

/** An author's Markdown as HTML in which nothing can run. Its headings rank below the page's title. */
export function renderMarkdown(text: string): string {
  return markdown.parse(text, { async: false });
}
