// The model solution. Keep it from students.

/** The average of the numbers. */
export function mean(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

/** How many of the numbers are greater than the limit. */
export function countAbove(numbers: number[], limit: number): number {
  return numbers.filter((number) => number > limit).length;
}
