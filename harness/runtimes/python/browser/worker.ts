// The program of a Web Worker.
import { browserFiles } from "../../browser/files.ts";
import { webPort } from "../../thread/web.ts";
import { servePython } from "../embedded/serve.ts";

servePython(webPort(), {
  engineFrom: (bytes: BufferSource) => WebAssembly.compile(bytes),
  openFiles: browserFiles,
  hasSmallStack: true,
});
