// The driver's unit tests are written in Python. They run here on each Python that the machine has.
import { execa } from "execa";
import { expect, test } from "vitest";
import { need, pythons } from "../../../tests/support/needs.ts";

test("the driver passes its unit tests", async (context) => {
  need(context, "python");
  const args = ["-B", "-m", "unittest", "discover", "-s", "driver_tests", "-t", "."];
  for (const python of pythons()) {
    const { exitCode, stderr } = await execa(python, args, { cwd: import.meta.dirname, reject: false });
    expect(exitCode, `${python}\n${stderr}`).toBe(0);
    expect(stderr).toMatch(/^Ran [1-9]/m);
  }
});
