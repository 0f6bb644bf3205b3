// TODO: replace this line with your name.

export function mean(numbers: number[]): number {
  throw new Error("mean is not written yet");
}

export function countAbove(numbers: number[], limit: number): number {
  throw new Error("countAbove is not written yet");
}
