// Starts the driver in QuickJS, and adds the memory to the engine's file, so that no thread has to do it.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { IMAGE_SECTION, makeImage, storedForm } from "../../harness/runtimes/javascript/engine/image.ts";
import { instantiate } from "../../harness/runtimes/javascript/engine/instance.ts";
import { ENGINE_FILE } from "../../harness/runtimes/javascript/platform.ts";
import { chunk, joined, SECTION } from "./wasm/binary.ts";

const engine = readFileSync(`dist/${ENGINE_FILE}`);
const instance = await instantiate(await WebAssembly.compile(engine));
const image = makeImage(instance, readFileSync("dist/guest/driver.js", "utf8"));
const section = joined([chunk(Buffer.from(IMAGE_SECTION)), ...storedForm(image)]);
writeFileSync(`dist/tools/${ENGINE_FILE}`, joined([engine, [SECTION.custom], chunk(section)]));
renameSync(`dist/tools/${ENGINE_FILE}`, `dist/${ENGINE_FILE}`);
