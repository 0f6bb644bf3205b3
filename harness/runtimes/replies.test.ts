import fc from "fast-check";
import { expect, test } from "vitest";
import { show } from "../languages/show.ts";
import { asValue, GarbledReply } from "./replies.ts";

test("whatever a sandbox sends is either refused, or a value that can be shown", () => {
  const tag = fc.constantFrom("undefined", "bigint", "tuple", "set", "keyed", "other", "unknown");
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie("data"), { maxLength: 3 }),
      fc.record(
        {
          is: tag,
          digits: tie("data"),
          items: tie("data"),
          entries: tie("data"),
          type: fc.string(),
          text: tie("data"),
        },
        { requiredKeys: ["is"] },
      ),
    ),
  }));
  const outcomes = new Set();
  const property = fc.property(data, (sent) => {
    try {
      outcomes.add(typeof show(asValue(sent), "python"));
    } catch (error) {
      expect(error).toBeInstanceOf(GarbledReply);
      outcomes.add("refused");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(outcomes).toEqual(new Set(["string", "refused"]));
});
