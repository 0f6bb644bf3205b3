// A process of the pool. It grades one submission at a time, and ends when its parent does.
import workerpool from "workerpool";
import { warmUpJavaScript } from "../../runtimes/javascript/node/index.ts";

// The sandbox's thread starts while the rest of the grader is being loaded.
warmUpJavaScript();
const { perform } = await import("./task.ts");
workerpool.worker({ perform });
