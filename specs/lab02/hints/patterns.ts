// A mistake is recognised by how all of a check's calls went, never by the one that failed.
import { matches, type Symptom, type Value, type Witness } from "nimgrade";

/** A call's arguments and expected result under the names that the hints use. */
export interface Facts {
  state: number[];
  /** As they were passed: counted from 1 and text for a typed move, from 0 for an update. */
  row: number;
  takes: number;
  /** Whichever of the typed texts is not all digits. */
  junk: string;
  size: number;
  tokenMax: number;
  expected: number[];
}

export function factsOf({ call }: Witness): Facts {
  const [first, second, third] = call.args;
  return {
    state: Array.isArray(first) ? first.map(Number) : [],
    row: Number(second),
    takes: Number(third),
    junk: String(/\D/.test(String(second)) ? second : third),
    size: Number(first),
    tokenMax: Number(second),
    expected: Array.isArray(call.returns) ? call.returns.map(Number) : [],
  };
}

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

type Test = (symptom: Symptom) => boolean;

function answers({ witnesses }: Symptom): Witness[] {
  return witnesses.filter(({ seen }) => seen.problem === undefined);
}

/** The code behaves as one of these models does. Where a model says undefined, anything goes. */
export function behavesLike(...models: ((facts: Facts) => Value | undefined)[]): Test {
  return (symptom) =>
    models.some((model) => {
      const compared = answers(symptom).filter((it) => model(factsOf(it)) !== undefined);
      const agrees = (it: Witness): boolean => matches(it.seen.returned ?? null, model(factsOf(it)) ?? null);
      return compared.every(agrees) && compared.some(({ wrong }) => wrong);
    });
}

/** The calls that go wrong are just those of this kind. */
export function wrongExactlyWhen(isOfKind: (facts: Facts) => boolean): Test {
  return (symptom) => symptom.witnesses.every((witness) => witness.wrong === isOfKind(factsOf(witness)));
}

/** Every call that goes wrong is of this kind. */
export function wrongOnlyWhen(isOfKind: (facts: Facts, witness: Witness) => boolean): Test {
  return (symptom) =>
    symptom.witnesses.every((witness) => !witness.wrong || isOfKind(factsOf(witness), witness));
}

export function throws(pattern: RegExp): Test {
  return ({ failing }) =>
    failing?.seen.problem?.kind === "exception" && pattern.test(failing.seen.problem.detail);
}

/** A hint may name a construct only where the student's code has it. */
export function uses(construct: RegExp): Test {
  return ({ code }) => construct.test(code);
}

export function all(...tests: Test[]): Test {
  return (symptom) => tests.every((test) => test(symptom));
}

export function either(...tests: Test[]): Test {
  return (symptom) => tests.some((test) => test(symptom));
}

/** The failing call gave an answer, and did not throw or hang. */
export const answersWrongly: Test = ({ failing }) => failing?.seen.problem === undefined;
