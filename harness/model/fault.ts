import type { GraderError } from "./report.ts";

/** A reason for giving no grade whose message is fit to show as it is. */
export class GraderFault extends Error {
  readonly kind: GraderError["kind"];

  constructor(kind: GraderError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Something outside, such as a signal or a starved machine, spoilt a run. It is tried again, and is never a zero. */
export class Disturbance extends GraderFault {
  constructor(message: string) {
    super("environment", message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything thrown that is not a GraderFault is a bug of ours. */
export function toGraderError(error: unknown): GraderError {
  if (error instanceof GraderFault) return { kind: error.kind, message: error.message };
  return { kind: "internal", message: `nimgrade itself failed: ${messageOf(error)}` };
}
