import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import type { Authored } from "../../authoring/node/authored.ts";
import { rulesOf, starterOf } from "../../authoring/node/handout.ts";
import type { Grader } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { resolveSettings } from "../../model/settings.ts";
import { escapeMarkup } from "../../model/text.ts";
import { javaScriptAssets } from "../../runtimes/javascript/node/index.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { pythonAssets } from "../../runtimes/python/node/assets.ts";
import { whatIsScored } from "../kit/readme.ts";
import { assetId, DATA_ID, GENERATOR, type PageData, SCRIPT_ID, type StoredWork } from "./data.ts";
import { renderMarkdown } from "./markdown.ts";
import { mainMarkup, providedMarkup } from "./markup.ts";

/** One HTML file that checks an assignment in a browser. It holds no solution. */
export async function makePage(
  authored: Authored,
  grader: Grader,
  language: StarterLanguage,
): Promise<string> {
  const { assignment } = authored;
  const built = (path: string): string => readFileSync(packagePath("dist", path), "utf8");
  const loader = built("pages/loader.js");
  const { assets, licences } =
    language === "python"
      ? await pythonAssets(assignment.packages)
      : { assets: javaScriptAssets(), licences: "" };
  const [script, data, ...packed] = await Promise.all([
    embed(SCRIPT_ID, built(`pages/check-${language}.js`)),
    embed(DATA_ID, JSON.stringify(await dataOf(authored, grader, language))),
    ...[...assets].map(([name, bytes]) => embed(assetId(name), bytes)),
  ]);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(loader)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR}
<title>${escapeMarkup(assignment.title)}: self-check</title>
<link rel="icon" href="data:,">
<style>${built(`pages/check-${language}.css`)}</style>
</head>
<body data-assets="${escapeMarkup(JSON.stringify([...assets.keys()]))}">
<main>
${mainMarkup(assignment, language, await taskOf(authored, grader, language))}
<details id="licences" class="detail">
<summary>The software in this page, and its licences</summary>
<pre tabindex="0">${escapeMarkup(`${licences}\n${built("LICENCES.txt")}`.trim())}</pre>
</details>
</main>
${data}
${script}
<script>${loader}</script>
${packed.join("\n")}
</body>
</html>
`;
}

/** Of the settings, only those that decide a report: the others name files on this machine. */
async function dataOf(authored: Authored, grader: Grader, language: StarterLanguage): Promise<PageData> {
  const { seed, advice, limits, entry } = grader.settings;
  const { assignment } = authored;
  const starter = starterOf(authored, language);
  const files: StoredWork["files"] = [...starter.files]
    .filter(([path]) => !Object.hasOwn(assignment.provided ?? {}, path))
    .map(([path, content]) => [path, Buffer.from(content).toString("latin1")]);
  return {
    sealed: await grader.seal(assignment),
    settings: resolveSettings({ assignment: assignment.id, seed, advice, limits, entry }),
    starter: { files, edits: [], open: starter.entry },
  };
}

/** What a kit's README says of the task, as HTML. */
async function taskOf(authored: Authored, grader: Grader, language: StarterLanguage): Promise<string> {
  const rules = await rulesOf(authored, grader, language);
  const scored = whatIsScored(await authored.seal(), { language, advice: grader.settings.advice });
  const { provided = {} } = authored.assignment;
  const given = [...starterOf(authored, language).files].filter(([path]) => Object.hasOwn(provided, path));
  return `${renderMarkdown(rules)}${providedMarkup(given)}<h2>What is scored</h2>\n${renderMarkdown(scored)}`;
}

/** No request is allowed, from the page or its workers. The loader, WebAssembly and hints need `unsafe-eval`. */
function policyFor(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function embed(id: string, content: string | Uint8Array): Promise<string> {
  const packed = await promisify(deflate)(content);
  return `<script type="text/plain" id="${escapeMarkup(id)}">${packed.toString("base64")}</script>`;
}
