// A student runs their own code in the page, and sees what it prints.
import { expect, test } from "vitest";
import { isOnScreen, openPage, PHONE } from "../support/browser.ts";
import { folderWith } from "../support/cli.ts";
import { choose, fileWith, lab02Page, madePage, press, write } from "./support.ts";

const PROGRAMS = {
  python: `import random, sys
def twice(n):
    print("<b>doubling")
    return [2 * n, 1 // n]
if __name__ == "__main__":
    print(sys.argv[1:][0], random.random())
    total = int(input("First? ")) + int(input("Second? "))
    open("sum.txt", "w").write(str(total))
    print("Sum:", total)
    sys.exit(3)`,
  typescript: `import { writeFileSync } from "node:fs";
function twice(n: number) {
  console.log("<b>doubling");
  if (n === 0) throw new RangeError("zero"); return [2 * n, 0];
}
if (process.argv[1] === import.meta.filename) {
  const ask = require("prompt-sync")();
  console.log(process.argv[2], Math.random());
  const total = Number(ask("First? ")) + Number(ask("Second? "));
  writeFileSync("sum.txt", String(total));
  console.log("Sum:", total);
  process.exit(3);
}`,
};

test.for(["python", "typescript"])("a call and a program are run in %s", async (language, context) => {
  const page = await openPage(context, await lab02Page(language));
  if (language === "python") await page.setViewportSize(PHONE);
  await write(page, PROGRAMS[language]);
  await page.getByRole("tab", { name: "Run" }).click();
  const terminal = page.getByRole("log");
  const shows = (pattern) => expect.poll(() => terminal.innerText(), { timeout: 60_000 }).toMatch(pattern);
  const enter = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  };

  await enter("One call", "twice(4)");
  await shows(/^<b>doubling\s+It returned \[8, 0\]/);
  await enter("One call", "twice(0)");
  await shows(/The call (raised ZeroDivisionError|threw RangeError).* nim\.(py|ts):4/);

  await page.getByLabel("Lines of input").fill("1");
  await page.getByLabel("Your program").fill('"a b" c');
  await press(page, "Run program");
  await shows(/^a b 0\.\d+\nFirst\? 1⏎\nSecond\? /);
  const start = (await terminal.innerText()).split("\n")[0];
  expect(await isOnScreen(page.getByLabel("The next line"))).toBe(true);
  await page.keyboard.type("2\n");
  await shows(/Second\? 2⏎\nSum: 3\s+It wrote sum.txt\s+The program ended with status 3/);
  expect(await terminal.innerText()).toContain(start);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
});

test("a lab of two files, one of them a program, with a provided file, is done in the page", async (context) => {
  const main =
    'import sys\nfrom rates import rate\ntry: print(rate(open(sys.argv[1]).read()) * int(input("Km? ")))\nexcept OSError: print("no file")';
  const rates = 'def rate(zone): return int(open("base.txt").read()) + len(zone)';
  const cwd = folderWith({
    "assignment.ts": `import { calls, defineAssignment, inFile, program } from "nimgrade";
      export default defineAssignment({
        id: "fare", title: "Fares", file: "fare", reference: "./reference/fare.py", provided: ["./base.txt"],
        checks: [
          program("gives the fare", [{ args: ["z.txt"], files: { "z.txt": "ab" }, input: ["3"] }, { args: ["none.txt"] }]),
          inFile("rates", [calls("rate", "gives the rate", [["a"], ["abc"]])]),
        ],
      });`,
    "reference/fare.py": main,
    "reference/rates.py": rates,
    "base.txt": "10\n",
  });
  const page = await openPage(context, await madePage(["./assignment.ts"], { cwd }));
  expect(await page.locator("#task details").textContent()).toBe("base.txt10\n");
  await write(page, main);
  expect((await choose(page, fileWith("rates (1).py", rates))).score).toBe(10);
  expect(await page.locator("#paths option").allTextContents()).toEqual(["fare.py", "rates.py"]);
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByLabel("One call").fill('rate("xy")');
  await press(page, "Run call");
  await page.getByText("It returned 12").waitFor();
  const careless = main.replace("OSError", "KeyError");
  expect((await choose(page, fileWith("fare.py", careless))).score).toBe(0);
});
