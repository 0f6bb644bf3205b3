import { jsonText } from "../model/text.ts";
// GitHub's runner obeys a line of a job's log that starts with `::`, even indented, or has `##[` anywhere.

/** Text in which nothing is a workflow command. */
export function withoutCommands(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, "$1: ").replaceAll("##[", "## [");
}

/** JSON that holds no workflow command, and parses to the same value. */
export function jsonWithoutCommands(json: string): string {
  return json.replaceAll("##[", "##\\u005b");
}

export function platformJson(result: object): string {
  return jsonWithoutCommands(jsonText(result));
}
