import type { Report } from "../../model/report.ts";
import type { Source } from "../../model/source.ts";
import { renderJson } from "../../reporters/json.ts";
import { renderText } from "../../reporters/text.ts";
import { wantsColour } from "../terminal.ts";
import { writeWhole } from "../write.ts";

/** Shows a report, or writes it to a file and shows the text. */
export async function deliver(
  report: Report,
  format: string,
  out: string | undefined,
  _source: Source | undefined,
): Promise<void> {
  const render = (colour: boolean): string =>
    format === "json" ? renderJson(report) : renderText(report, colour);
  if (out === undefined) return void process.stdout.write(render(wantsColour()));
  process.stdout.write(renderText(report, wantsColour()));
  await writeWhole(out, render(false));
}
