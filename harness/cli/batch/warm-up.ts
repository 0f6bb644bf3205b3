import type { Download } from "../../classroom/layouts/recognise.ts";
import { peek } from "../../classroom/sources/item.ts";
import { warmUpJavaScript } from "../../runtimes/javascript/node/index.ts";
import { formatByName, languageOf } from "../../source/language.ts";

/** Threads that start at once only slow each other down, and each lane starts its own when it needs one. */
const MOST_THREADS = 4;

/** Starts the sandboxes that the first submissions seem to need, while the Plan is being made. */
export async function warmUp({ submissions }: Download, jobs: number): Promise<void> {
  const languages = submissions.slice(0, Math.min(jobs, MOST_THREADS)).flatMap(({ attempts }) => {
    const work = attempts[0]?.work;
    const items = work?.kind === "files" ? [...work.items, ...work.items.flatMap(peek)] : [];
    return items
      .flatMap(({ name }) => formatByName(name) ?? [])
      .slice(0, 1)
      .map(languageOf);
  });
  const pythons = languages.filter((it) => it === "python").length;
  if (languages.length > pythons) warmUpJavaScript(false, languages.length - pythons);
  if (pythons > 0) (await import("../../runtimes/python/node/index.ts")).warmUpPython(pythons);
}
