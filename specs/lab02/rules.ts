// The rules in a kit's README. They follow the options, and say nothing that another reference has made untrue.
import type { Handout } from "nimgrade";
import type { Variant } from "./variant.ts";

export async function rules({ options: { maxTake }, example, isChanged }: Handout<Variant>): Promise<string> {
  const unlessChanged = (name: string, text: string): string =>
    isChanged(name) ? "The assignment's handout gives its rule." : text;
  const takes = isChanged("isValidMove") ? "" : ` 1 to ${maxTake}`;
  return `Two players take turns. A move takes${takes} tokens from one row. Whoever takes the last token loses.
A board is a list of token counts, one for each row. Write these five functions:

| Function | What it does |
|---|---|
| \`{createGameState}\` | Gets a size and a maximum, and returns a new board of that size. ${unlessChanged("createGameState", "Its rows hold 1, 2, 3, ... tokens, but never more than the maximum.")} Size 5 and maximum 3 give \`${await example("createGameState", [5, 3])}\`, and size 0 gives \`${await example("createGameState", [0, 3])}\`. |
| \`{isValidMove}\` | Gets a board, and \`row\` and \`takes\` as **strings**, as the player typed them. Rows count **from 1**. Returns a boolean. ${unlessChanged("isValidMove", `It is true only if both are made of the digits 0 to 9 alone, the row exists, and \`takes\` is 1 to ${maxTake} and no more than the row holds. So \`"a"\`, \`" 1"\`, \`"+1"\` and \`"1.0"\` are all refused, with no crash.`)} |
| \`{update}\` | Gets a board, and a valid move as **numbers**. Rows count **from 0**. Returns a new board. ${unlessChanged("update", "On it, those tokens are gone.")} |
| \`{drawGameState}\` | Gets a board, and **prints** it exactly as below. |
| \`{isOver}\` | Gets a board, and returns a boolean. ${unlessChanged("isOver", "It is true only when every row is empty.")} |

This is how the board \`[4, 3, 0, 1]\` is drawn. An empty row may end in a space or not.

\`\`\`text
${await example("drawGameState", [[4, 3, 0, 1]])}
\`\`\`

- No function may change the board that it is given.
- A board can have up to 100 rows, and a row up to 100 tokens.
- The typed text that is scored has 1 to 20 ordinary keyboard characters. An empty text, a leading zero, digits of
  other scripts and a board with no rows draw advice, and cost no points.
- If your file plays the game, put that code behind a main guard, so that importing the file asks for no input. In
  Python that is \`if __name__ == "__main__":\`, and in JavaScript \`if (process.argv[1] === import.meta.filename)\`.
`;
}
