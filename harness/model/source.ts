/** A submission's files. Plain data, so that it can be sent to a worker. Paths in it use `/`. */
export type Source = (
  | { kind: "folder"; root: string }
  | { kind: "memory"; files: Map<string, Uint8Array> }
) & {
  /** The file to grade, whatever its name. When absent, it is searched for. */
  entry?: string;
};
