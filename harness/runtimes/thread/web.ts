// Both ends of a thread in a browser. A page from file:// has no shared memory, so calls are counted by message.
import type { Port, Reply, Request, Thread } from "./protocol.ts";

const CALL_BEGUN = 0;
const COUNT_EVERY_MS = 50;

/** What is posted while the worker is still being made waits for it. */
export function webThread(starting: Worker | Promise<Worker>): Thread {
  const worker = Promise.resolve(starting);
  /** A failure to start is told to the listener alone. */
  const use = (action: (worker: Worker) => void): Promise<void> => worker.then(action, () => {});
  let calls = 0;
  return {
    post: (request) => void use((it) => it.postMessage(request)),
    listen(onReply, onEnd) {
      worker.then((it) => {
        it.onmessage = ({ data }: MessageEvent<Reply | typeof CALL_BEGUN>) => {
          if (data === CALL_BEGUN) calls++;
          else onReply(data);
        };
        it.onerror = (event) => onEnd(new Error(event.message || "the browser did not start a worker"));
      }, onEnd);
    },
    callsBegun: () => calls,
    end: () => use((it) => it.terminate()),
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
    // A message for each call would cost more than the call. No call is blamed by its number here: see `Overrun`.
    countCall() {
      if (performance.now() - countedAt < COUNT_EVERY_MS) return;
      countedAt = performance.now();
      post(CALL_BEGUN);
    },
  };
}
