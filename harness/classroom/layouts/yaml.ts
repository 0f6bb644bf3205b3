import {
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  FAILSAFE_SCHEMA,
  loadAll,
  mapTag,
  seqTag,
  strTag,
} from "js-yaml";

/** Every value stays text, so a SID keeps its leading zeros, and tags such as Ruby's are passed over. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(
  defineScalarTag("", {
    ...strTag,
    matchByTagPrefix: true,
    implicit: false,
    checkPattern: undefined,
    resolve: decodeScalar,
  }),
  defineSequenceTag("", { ...seqTag, matchByTagPrefix: true }),
  defineMappingTag("", { ...mapTag, matchByTagPrefix: true }),
);

function decodeScalar(text: string, _isExplicit: boolean, tag: string): string {
  return tag.endsWith("binary") ? Buffer.from(text, "base64").toString() : text;
}

/** The documents in a text that Ruby wrote. */
export function readYaml(text: string): unknown[] {
  return loadAll(text, { schema: SCHEMA, json: true });
}
