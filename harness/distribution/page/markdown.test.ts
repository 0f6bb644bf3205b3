import { expect, test } from "vitest";
import { renderMarkdown } from "./markdown.ts";

test.for([
  "<script>alert(1)</script>",
  "a <code><img src=x onerror=alert(1)//",
  "a <pre> <b onclick=alert(1)>b</b>",
  "[a](javascript:alert(1)) <javascript:alert(1)> ![a](javascript:alert(1))",
  '```"><script>\n</script>\n```',
  '[a]: x "<b>"\n\n[a] ![<b>](x)',
])("markup in rules stays text: %s", (rules) => {
  expect(renderMarkdown(rules)).not.toMatch(/<(?!\/?(p|pre|code)[ >])/);
});

test("links to the web, pictures and headings are kept as far as a page can have them", () => {
  expect(renderMarkdown('# A\n[*b*](<https://example.org/"x>) [c](c.md) ![d](d.png) `List<int>`')).toBe(
    '<h2>A</h2>\n<p><a href="https://example.org/&#34;x" target="_blank" rel="noreferrer"><em>b</em></a> c [Picture: d] <code>List&lt;int&gt;</code></p>\n',
  );
});
