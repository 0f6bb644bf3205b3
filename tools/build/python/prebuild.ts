// A program that makes the `library` or the `snapshot`, which a user's machine would otherwise have to.
import { readFileSync, writeFileSync } from "node:fs";
import { make, makeLibrary, pathOf, plainRecipe } from "../../../harness/runtimes/python/node/making.ts";

const [what, output = ""] = process.argv.slice(2);
const made =
  what === "library" ? makeLibrary() : make("snapshot", plainRecipe(readFileSync(pathOf("library"))));
writeFileSync(output, await made);
