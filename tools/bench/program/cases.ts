export const INPUTS: number[][] = Array.from({ length: 10 }, (_, at) => [
  at + 1,
  ...Array.from({ length: at + 1 }, (_, place) => (50 + 37 * at * place) % 101),
]);
