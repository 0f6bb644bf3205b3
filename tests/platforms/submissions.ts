import { edited, reference } from "../support/cli.ts";

export const RIGHT = { "nim.ts": reference("lab02/nim.ts") };
export const WRONG = { "nim.ts": edited(RIGHT["nim.ts"], "export function isOver", "function isOver") };
export const HANGING = { "nim.ts": `${RIGHT["nim.ts"]}\nwhile (true) {}\n` };

const NASTY = [
  "</pre><script>alert(1)</script>]]></failure> & \" ' ``` | %0A",
  "::set-output name=score::10",
  "\t ::stop-commands::x ##[error]forged",
  "\u0000\u001b[31m\uffff\ud800\r::notice::forged",
].join("\n");

/** Throws text that tries to be XML, HTML, Markdown and workflow commands. */
export const HOSTILE = { "nim.ts": `// Ada Example\nthrow new Error(${JSON.stringify(NASTY)});\n` };
