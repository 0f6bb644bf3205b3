// A thread of the embedded runtime under Node. It serves sessions, or makes one snapshot.
import { parentPort, workerData } from "node:worker_threads";
import { openFiles } from "../../node/disk.ts";
import { nodePort } from "../../thread/node.ts";
import { makeSnapshot } from "../embedded/boot.ts";
import { servePython } from "../embedded/serve.ts";

if (workerData.recipe === undefined) servePython(nodePort(), openFiles);
else void makeSnapshot(workerData.recipe).then((snapshot) => parentPort?.postMessage(snapshot));
