// The connection to the Python driver, which is the same program in both runtimes and speaks in lines of JSON.

/** Why no further line will come. */
export type Ending =
  /** The driver did not stop student code at its limit, and was stopped itself. */
  | { ended: "late" }
  | { ended: "garbled" }
  | { ended: "overflowed" }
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

export interface Link {
  send(json: string): void;
  /** Lets the driver work until `hear` has had its last line, or until it ends. `hear` may `send`. */
  listen(allowance: WorkLimit, hear: Listener): Promise<Ending | undefined>;
  close(): Promise<void>;
}
