// Both ends of a thread in a browser. A page from file:// has no shared memory, so calls are counted by message.
import type { Port, Reply, Request, Thread } from "./protocol.ts";

const CALL_BEGUN = 0;
const COUNT_EVERY_MS = 50;

/**
 * `script` is the text of a classic script: from file://, Chromium refuses a module made from a blob.
 * The page's policy must allow `worker-src blob:`.
 */
export function startWebThread(script: string): Thread {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return webThread(new Worker(url), () => URL.revokeObjectURL(url));
}

/** A thread from a worker that was started in any way. */
export function webThread(worker: Worker, onEnded?: () => void): Thread {
  let calls = 0;
  return {
    post: (request) => worker.postMessage(request),
    listen(onReply, onEnd) {
      worker.onmessage = ({ data }: MessageEvent<Reply | typeof CALL_BEGUN>) => {
        if (data === CALL_BEGUN) calls++;
        else onReply(data);
      };
      worker.onerror = (event) => onEnd(new Error(event.message || "the browser did not start a worker"));
    },
    callsBegun: () => calls,
    async end() {
      worker.terminate();
      onEnded?.();
    },
  };
}

/** Inside a Web Worker. */
export function webPort(): Port {
  const post: (message: Reply | typeof CALL_BEGUN) => void = globalThis.postMessage.bind(globalThis);
  let countedAt = -Infinity;
  return {
    post,
    listen(onRequest) {
      globalThis.addEventListener("message", ({ data }: MessageEvent<Request>) => onRequest(data));
    },
    countCall(isExact) {
      if (!isExact && performance.now() - countedAt < COUNT_EVERY_MS) return;
      countedAt = performance.now();
      post(CALL_BEGUN);
    },
  };
}
