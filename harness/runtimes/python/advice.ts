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

const TAMPERED: Lack = {
  message:
    "The submission reaches into the grader's own code, so its results cannot be trusted. A person must look at it.",
  mayBeElsewhere: false,
};

/** The driver's `detail` names what was used, or goes on to give a reason that no other Python changes. */
const HAS_REASON = /, which |works in Python/;

function userOf({ location }: Problem): string {
  return location === undefined ? "Your code" : describeLocation(location);
}

/** What to do about a package that a submission uses and `python` lacks. */
function installAdvice(problem: Problem, python = "python3"): string {
  const lacking = `${userOf(problem)} uses "${problem.detail}", which the grader's Python does not have, or cannot start.`;
  // The name comes from student code, and is about to be offered as part of a command.
  if (!/^\w+$/.test(problem.detail)) return `${lacking} Do without it, or ask your instructor.`;
  if (problem.detail === NETWORKX) return `${lacking} ${INSTALL_NETWORKX}`;
  return `${lacking} If ${problem.detail}.py is a file of your own, hand it in too. Otherwise do without it, or ask your instructor whether it is allowed. Whoever knows and trusts that package can install it with: ${python} -m pip install ${problem.detail}`;
}

function withRemedy(problem: Problem): string {
  const remedy = problem.detail.includes("works in Python")
    ? "Change it so that it works in both, or ask your instructor to grade it with that release, using --python PATH."
    : "Do without it, or ask your instructor.";
  return `${userOf(problem)} uses ${problem.detail}. ${remedy}`;
}

/** Work that an older Python cannot run goes to the embedded one, which is also the judge of syntax. */
export function nativeLack(problem: Problem, python: string | undefined): Lack | undefined {
  const { kind, detail, location } = problem;
  if (kind === "missing-package") return { message: installAdvice(problem, python), mayBeElsewhere: false };
  if (kind === "syntax-error" && location !== undefined) {
    const message = `${userOf(problem)} cannot be read by this machine's Python, which the rest of the work needs (${detail}). It may be too old: name a newer one with --python PATH.`;
    return { message, mayBeElsewhere: true };
  }
  if (kind !== "unsupported") return undefined;
  if (detail === TAMPERING) return TAMPERED;
  const reasoned = HAS_REASON.test(detail) ? detail : `${detail}, which the grader's Python does not have`;
  return { message: withRemedy({ ...problem, detail: reasoned }), mayBeElsewhere: true };
}

export function embeddedLack(problem: Problem): Lack | undefined {
  const { kind, detail } = problem;
  if (kind !== "missing-package" && kind !== "unsupported") return undefined;
  if (kind === "unsupported" && detail === TAMPERING) return TAMPERED;
  if (kind === "unsupported" && HAS_REASON.test(detail))
    return { message: withRemedy(problem), mayBeElsewhere: false };
  const what = kind === "unsupported" ? detail : `"${detail}"`;
  const message = `${userOf(problem)} uses ${what}, which nimgrade's own Python does not have.`;
  return { message, mayBeElsewhere: true };
}

/** For work that the embedded Python cannot run, and that the machine's own may not, for this `reason`. */
export function noGradeFor(lacked: Problem, reason: string): string {
  const isPackage = lacked.kind === "missing-package";
  if (isPackage && lacked.detail === NETWORKX)
    return `Your code uses networkx, which is not installed on this machine. ${INSTALL_NETWORKX}`;
  const remedy = isPackage
    ? `If ${lacked.detail}.py is a file of your own, hand it in too. Otherwise do without it`
    : "Do without it";
  return `${embeddedLack(lacked)?.message} ${remedy}, or let this machine's Python run it. ${reason}`;
}
