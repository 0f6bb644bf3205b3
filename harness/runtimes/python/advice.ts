// What a person is told when Python lacks something that a submission uses.
import type { Problem } from "../../model/observation.ts";
import { describeLocation } from "../../model/report.ts";
import type { Lack } from "../../model/session.ts";

/** The one installed package that the embedded Python can be given, since it is written in Python alone. */
export const NETWORKX = "networkx";

/** The `detail` of the problem of code that has tampered with the driver. */
export const TAMPERING = "the grader's own code";

export const INSTALL_NETWORKX =
  "Install it with: python3 -m pip install networkx (on Debian or Ubuntu: sudo apt install python3-networkx)";

/** What to do about a package that a submission uses and `python` lacks. */
function installAdvice(name: string, python = "python3"): string {
  // The name comes from student code, and is about to be offered as part of a command.
  const plain = /^\w+$/.test(name) ? name : "NAME";
  const fix =
    plain === NETWORKX
      ? " (on Debian or Ubuntu: sudo apt install python3-networkx), or name a Python that has it with --python PATH."
      : `, if you know and trust that package. If ${plain}.py is the student's own file, it was not handed in.`;
  return `The submission uses "${name}", which this Python does not have, or cannot import while grading. Install it with: ${python} -m pip install ${plain}${fix}`;
}

function userOf({ location }: Problem): string {
  return location === undefined ? "The submission" : describeLocation(location);
}

const TAMPERED: Lack = {
  message:
    "The submission reaches into the grader's own code, so its results cannot be trusted. A person must look at it.",
  mayBeElsewhere: false,
};

export function nativeLack(problem: Problem, python: string | undefined): Lack | undefined {
  const { kind, detail } = problem;
  if (kind === "missing-package") return { message: installAdvice(detail, python), mayBeElsewhere: false };
  if (kind !== "unsupported") return undefined;
  if (detail === TAMPERING) return TAMPERED;
  const message = `${userOf(problem)} uses ${detail}, which this Python is too old for. Name a newer one with --python PATH.`;
  return { message, mayBeElsewhere: false };
}

export function embeddedLack(problem: Problem): Lack | undefined {
  const { kind, detail } = problem;
  if (kind !== "missing-package" && kind !== "unsupported") return undefined;
  if (detail === TAMPERING) return TAMPERED;
  const what = kind === "unsupported" ? detail : `"${detail}"`;
  const message = `${userOf(problem)} uses ${what}, which nimgrade's own Python does not have.`;
  return { message, mayBeElsewhere: true };
}

/** For work that the embedded Python cannot run, and that the machine's own may not, for this `reason`. */
export function noGradeFor(lacked: Problem, reason: string): string {
  if (lacked.kind === "missing-package" && lacked.detail === NETWORKX)
    return `The submission uses networkx, which is not installed on this machine. ${INSTALL_NETWORKX}`;
  return `${embeddedLack(lacked)?.message} It needs this machine's Python. ${reason}`;
}
