import type { GraderError } from "./report.ts";

/** A reason for giving no grade whose message is fit to show as it is. */
export class GraderFault extends Error {
  readonly kind: GraderError["kind"];

  constructor(kind: GraderError["kind"], message: string) {
    super(message);
    this.kind = kind;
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
