// Each platform's result file, written from the fields that its documentation lists.
import { Ajv } from "ajv";
import { expect } from "vitest";

const text = { type: "string" };
const filled = { type: "string", minLength: 1 };
const number = { type: "number" };
const count = { type: "integer", minimum: 0 };
const list = (items) => ({ type: "array", items });
const only = (properties, rules = {}) => ({
  type: "object",
  properties,
  additionalProperties: false,
  ...rules,
});

const format = { enum: ["text", "html", "simple_format", "md", "ansi"] };
const visibility = { enum: ["visible", "hidden", "after_due_date", "after_published"] };
const gradescope = only(
  {
    score: number,
    execution_time: number,
    output: text,
    output_format: format,
    test_output_format: format,
    test_name_format: format,
    visibility,
    stdout_visibility: visibility,
    extra_data: { type: "object" },
    tests: list(
      only({
        score: number,
        max_score: number,
        status: { enum: ["passed", "failed"] },
        name: text,
        name_format: format,
        number: text,
        output: text,
        output_format: format,
        tags: list(text),
        visibility,
        extra_data: { type: "object" },
      }),
    ),
  },
  {
    anyOf: [
      { required: ["score"] },
      { required: ["tests"], properties: { tests: list({ type: "object", required: ["score"] }) } },
    ],
  },
);

const prairielearn = only(
  {
    gradable: { type: "boolean" },
    score: { type: "number", minimum: 0, maximum: 1 },
    format_errors: { anyOf: [text, list(text)] },
    message: text,
    output: text,
    tests: list(
      only(
        { name: text, description: text, points: number, max_points: number, message: text, output: text },
        { required: ["points", "max_points"] },
      ),
    ),
  },
  {
    anyOf: [{ required: ["score"] }, { required: ["gradable"], properties: { gradable: { const: false } } }],
  },
);

const row = { "test-name": filled, passed: { type: "boolean" }, score: count, "max-score": count };
const result = {
  schema: { const: "classroom50/result/v1" },
  classroom: filled,
  assignment: filled,
  assignment_type: { enum: ["individual", "group", "team"] },
  owner: filled,
  submission: { type: "string", pattern: "^submit/" },
  commit: filled,
  release: filled,
  review: filled,
  datetime: { type: "string", pattern: "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ$" },
  score: count,
  "max-score": count,
  tests: list({ type: "object", properties: row, required: Object.keys(row) }),
};
const classroom50 = only(result, { required: Object.keys(result) });

const ajv = new Ajv({ schemas: { gradescope, prairielearn, classroom50 } });
const sum = (rows, key) => rows.reduce((total, it) => total + (it[key] ?? 0), 0);

/** The points that a platform would record from a valid result, or null if it is marked as a fault. */
export function pointsIn(platform, json, most = 10) {
  const data = JSON.parse(json);
  expect(ajv.validate(platform, data), ajv.errorsText()).toBe(true);
  expect(Buffer.byteLength(json)).toBeLessThan(1024 * 1024);
  const rows = data.tests ?? [];
  if (platform === "gradescope") {
    expect(sum(rows, "score")).toBe(0);
    expect(data.output_format).toBe("text");
    if (data.score === undefined) expect(data.output).toMatch(/^Not graded/);
    return data.score ?? null;
  }
  if (platform === "prairielearn") {
    if (data.gradable === false) return null;
    expect([sum(rows, "points"), sum(rows, "max_points")]).toEqual([data.score * most, most]);
    return data.score * most;
  }
  expect([sum(rows, "score"), sum(rows, "max-score")]).toEqual([data.score, data["max-score"]]);
  // Its runner shows a success when every row passed.
  expect(rows.every(({ passed }) => passed)).toBe(data.score === most);
  return data["max-score"] === 0 ? null : data.score;
}
