// The connection to the Python driver, which is the same program in both runtimes and speaks in lines of JSON.

/** Why no further line will come. */
export type Ending =
  /** The driver did not stop student code at its limit, and was stopped itself. */
  | { ended: "late" }
  | { ended: "garbled" }
  | { ended: "overflowed" }
  /** Student code had left the driver no memory to reply with. */
  | { ended: "starved" }
  /** It asked for something that the embedded Python does not have. */
  | { ended: "refused"; what: string }
  | { ended: "exited"; signal: string | undefined; stderr: string };

/** The work that a request may take. */
export interface WorkLimit {
  /** For one call of student code. */
  limitMs: number;
  totalMs: number;
}

/** Takes a line from the driver, and says whether it was the last of its reply. */
export type Listener = (line: string) => boolean;

/**
 * Student code can write to the driver's channel, or lead it elsewhere. So the last line of a reply must repeat
 * the request's key, which that code has not seen, with the Adler-32 checksum of the observations.
 */
export function newProof(): {
  key: string;
  add(line: string): void;
  isBorneOutBy(last: Record<string, unknown>): boolean;
} {
  // Of one length, so that it takes the same steps to read.
  const key = [...crypto.getRandomValues(new Uint8Array(32))].map((it) => it % 10).join("");
  const lines: string[] = [];
  return {
    key,
    add: (line) => void lines.push(line, "\n"),
    isBorneOutBy(last) {
      let [low, high] = [1, 0];
      for (const byte of new TextEncoder().encode(lines.join(""))) {
        low = (low + byte) % 65_521;
        high = (high + low) % 65_521;
      }
      return last.key === key && last.checksum === high * 65_536 + low;
    },
  };
}

export interface Link {
  send(json: string): void;
  /** Lets the driver work until `hear` has had its last line, or until it ends. `hear` may `send`. */
  listen(allowance: WorkLimit, hear: Listener): Promise<Ending | undefined>;
  close(): Promise<void>;
}
