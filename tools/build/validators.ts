import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";
import { ajv } from "../../harness/model/schemas/validators.ts";

const SCHEMAS = {
  isConfig: "config.schema.json",
  isExpectation: "fixture.schema.json",
  isReport: "report.schema.json",
};

/** Puts precompiled validators in the place of the module that would compile them at start-up. */
export const standaloneValidators: Plugin = {
  name: "standalone-validators",
  setup(build) {
    build.onLoad({ filter: /schemas[\\/]validators\.ts$/ }, () => ({
      contents: standalone.default(ajv, SCHEMAS),
      loader: "js",
    }));
  },
};
