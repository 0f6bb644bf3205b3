// Two students' code side by side.
import { plural } from "../../../model/text.ts";
import { make, span } from "../../../reporters/html/dom.ts";
import { listing } from "../../../reporters/html/source.ts";
import type { Overview } from "../data.ts";
import type { Decide } from "./decide.ts";
import { detailOf, titleOf } from "./detail.ts";
import type { Sheet } from "./dialog.ts";
import { scoreText } from "./parts.ts";

/** `group` holds places in the class. Each side can show any of them. */
export async function copiesSheet(
  { rows, points }: Overview,
  group: number[],
  decide: Decide,
): Promise<Sheet> {
  const members = group.flatMap((index) => rows[index] ?? []);
  const sides = ["First student", "Second student"].map((ariaLabel, place) => {
    const choice = make("select", { className: "plain", ariaLabel });
    for (const row of members) choice.add(new Option(titleOf(row)));
    choice.selectedIndex = place;
    choice.onchange = draw;
    return { choice, about: make("div", { className: "about" }), code: make("div", { className: "code" }) };
  });

  async function draw(): Promise<void> {
    const details = await Promise.all(sides.map(({ choice }) => detailOf(group[choice.selectedIndex] ?? 0)));
    const lines = details.map(
      (it) => new Set(it?.excerpts.flatMap(({ text }) => text.split("\n").map(bare))),
    );
    for (const [place, { choice, about, code }] of sides.entries()) {
      const [row, detail] = [members[choice.selectedIndex], details[place]];
      if (row === undefined || detail === undefined) continue;
      const time = detail.handedIn ? `, handed in ${detail.handedIn}` : "";
      about.replaceChildren(span("detail", `Score ${scoreText(row, points)}${time}`), decide(row));
      code.replaceChildren(
        ...detail.excerpts.flatMap((it) => [make("h3", {}, it.title), listing({ ...it, marked: [] })]),
      );
      for (const line of code.querySelectorAll(".line"))
        line.classList.toggle("differs", !lines[1 - place]?.has(bare(line.textContent)));
    }
  }

  await draw();
  const parts = (["choice", "about", "code"] as const).flatMap((part) => sides.map((side) => side[part]));
  return {
    title: `The same code from ${plural(group.length, "student")}`,
    beside: [span("detail", "A line that the other side lacks is marked.")],
    body: make("div", { className: "sides" }, ...parts),
  };
}

function bare(line: string): string {
  return line.replace(/\s+/g, "");
}
