// A check as its author describes it, before the reference has been asked anything.
import type { Runner } from "../execution/runner.ts";
import type { Accept, Assignment } from "../model/assignment.ts";
import type { Hint } from "../model/hint.ts";
import type { Plan, Rule, Run } from "../model/plan.ts";
import { requireText } from "./mistake.ts";
import type { Random } from "./random.ts";
import type { Reference } from "./reference.ts";
import { ANYTHING, CODE, FLAG, fields, inDialects, listOf, requireShape, type Shape, TEXT } from "./shape.ts";

/** What every check takes. */
export interface CheckOptions {
  /** The end of the check's id, after its suite and a dot. By default it is made from the title. */
  id?: string;
  /** The group that a course may turn into advice. The default is the function's name. */
  suite?: string;
  /** Checks that must pass first. While one fails, this check is skipped. */
  needs?: Check[];
  /** Mistakes that fail a needed check but cannot affect this one. */
  despite?: Hint[];
  /** The first that applies is shown. */
  hints?: Hint[];
  /** The title to use when a config names another reference, whose answers to this check differ. */
  generalTitle?: string;
}

export const HINTS: Shape = listOf(
  fields({ id: TEXT, title: TEXT, question: inDialects(TEXT), when: CODE, isGeneral: FLAG }),
);

const USUAL_SHAPES: Record<keyof CheckOptions, Shape> = {
  id: TEXT,
  suite: TEXT,
  // Only the whole list of checks can tell what is wrong with these.
  needs: ANYTHING,
  despite: HINTS,
  hints: HINTS,
  generalTitle: TEXT,
};

/** What a check has to hand when it asks the reference for its answers. */
export interface Planning {
  id: string;
  reference: Reference;
  random: Random;
}

/** Cases near a check's own, which the reference has answered. */
export interface Nearby {
  /** Each as a student would run it, and as an author would write it. */
  cases: { shown: string; source: string }[];
  /** The places of those to which a submission gives another answer. */
  wrongIn(runner: Runner): Promise<number[]>;
}

/** How a check comes by what it judges. */
export interface Method {
  /** The functions that must exist, in the reference and in a submission. */
  names?: string[];
  /** The `names` are variables, and not functions. */
  isData?: boolean;
  /** How it runs a submission: imported as a `module`, or `alone`, with scenarios that start it themselves. */
  runs?: "module" | "alone";
  /** Although it `runs` a module, it turns out to import that itself, so nothing else should. */
  startsItself?(assignment: Assignment): boolean;
  /** The instructor's code that it runs, by paths from the module. Each is `provided` under its bare name. */
  provides?: string[];
  /** The files in `dist` that it needs wherever it is graded: see `Assignment.carried`. */
  carries?: string[];
  /** It runs the file as a program. This is what one of its cases types. */
  programInput?: string[];
  /** Its cases follow the seed. */
  isSeeded?: boolean;
  /** Its calls build on each other. */
  keepsOrder?: boolean;
  /** It judges answers that may follow chance. */
  allowsChance?: boolean;
  /** The author's own test, which its judge needs. */
  accept?: Accept;
  /** It is never scored, and has no rule. */
  isAdvice?: boolean;
  /** The reference need not pass it. */
  exemptsReference?: boolean;
  /** Other checks whose calls it judges. */
  over?: Check[];
  /** It stands for these checks, once all the assignment's functions are known. */
  expand?(functions: string[]): Check[];
  /** It stands for these checks, which only the reference can tell. */
  unfold?(reference: Reference): Promise<Check[]>;
  /** Why no work could fail it, now that the whole Plan is known. */
  whyIdle?(plan: Plan): string | undefined;
  /** Varies its cases, to find what they miss. */
  nearby?(planning: Planning, plan: Plan): Promise<Nearby | undefined>;
  /** Whatever this throws is told as a mistake in the check. */
  plan(planning: Planning): Promise<{ rule?: Rule; run?: Run }>;
}

/** Made by `calls` and the other builders. */
export interface Check {
  id: string;
  suite: string;
  title: string;
  generalTitle: string;
  needs: Check[];
  despite: Hint[];
  hints: Hint[];
  method: Method;
  /** Set by `inFile`. */
  file?: string;
}

/** The suites of the checks that every assignment begins with. */
export const RESERVED_SUITES: string[] = ["load", "exports"];

export function slugOf(title: string): string {
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** A check whose titles begin with `subject`, the name of what it is about. `shapes` are those of its own options. */
export function makeCheck(
  subject: string | undefined,
  title: string,
  method: Method,
  options: CheckOptions,
  shapes: Record<string, Shape> = {},
): Check {
  requireText(`a check of ${subject ?? options.suite}`, "its title", title);
  const usual = RESERVED_SUITES.includes(subject ?? "") ? `${subject}()` : subject;
  const { suite = usual ?? "", needs = [], despite = [], hints = [] } = options;
  const id = `${suite}.${options.id ?? slugOf(title)}`;
  requireShape(`the check ${id}`, options, fields({ ...shapes, ...USUAL_SHAPES }));
  const withSubject = (text: string): string => (subject === undefined ? text : `{${subject}} ${text}`);
  const fallback = subject === undefined ? title : "does what the model solution does";
  return {
    id,
    suite,
    title: withSubject(title),
    generalTitle: withSubject(options.generalTitle ?? fallback),
    needs: [needs].flat(2),
    despite,
    hints,
    method,
  };
}

/**
 * Asks for a further file beside the usual one, and makes these checks of it. The reference's file of that name lies
 * beside the reference.
 *
 * @example inFile("shapes", [calls("area", "measures a square", [[3]])])
 */
export function inFile(stem: string, checks: (Check | Check[])[]): Check[] {
  requireText("inFile", "the file's name, without its extension,", stem, /^[\p{L}\p{N}_-]+$/u);
  // Other checks may refer to these, so they are changed in place.
  return [checks].flat(2).map((check) => {
    const isOfEveryFile = check?.method?.runs === undefined && check?.method?.names === undefined;
    return check?.method
      ? Object.assign(check, { file: stem, id: isOfEveryFile ? `${check.id}.${stem}` : check.id })
      : check;
  });
}
