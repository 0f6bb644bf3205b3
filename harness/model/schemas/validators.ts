// Compiling a schema takes longer than grading does, so the build replaces this file with ajv's standalone code.
import { Ajv } from "ajv";
import type { Report } from "../report.ts";
import type { Config } from "../settings.ts";
import config from "./config.schema.json" with { type: "json" };
import fixture from "./fixture.schema.json" with { type: "json" };
import report from "./report.schema.json" with { type: "json" };

/** A fixture's `expected.json`. Its schema describes the fields. */
export interface Expectation {
  about: string;
  score: 0 | 10 | null;
  fails?: string[];
  kind?: string;
  hint?: string | null;
  advice?: string[];
  needs?: string[];
}

export const ajv = new Ajv({
  schemas: [config, fixture, report],
  verbose: true,
  allowUnionTypes: true,
  code: { source: true, esm: true },
});

export const isConfig = ajv.compile<Config>(config);
export const isExpectation = ajv.compile<Expectation>(fixture);
export const isReport = ajv.compile<Report>(report);
