import type { Report } from "../model/report.ts";
import { jsonText } from "../model/text.ts";

export function renderJson(report: Report): string {
  return jsonText(report);
}
