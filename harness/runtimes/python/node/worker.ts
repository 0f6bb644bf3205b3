// A thread of the embedded runtime under Node. It serves sessions, or fills one order.
import { parentPort, workerData } from "node:worker_threads";
import { openFiles } from "../../node/disk.ts";
import { nodePort } from "../../thread/node.ts";
import { makeSnapshot } from "../embedded/boot.ts";
import { makeBytecode } from "../embedded/bytecode.ts";
import { servePython } from "../embedded/serve.ts";
import type { Order } from "./making.ts";

const MAKERS = { bytecode: makeBytecode, snapshot: makeSnapshot };
const { order }: { order?: Order } = workerData;

if (order === undefined) servePython(nodePort(), { openFiles, hasSmallStack: false });
else void MAKERS[order.make](order.recipe).then((made) => parentPort?.postMessage(made));
