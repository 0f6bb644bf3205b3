/** Numbers in [0, 1) that depend on the seed alone: a counter put through an integer hash. */
export function seededRandom(seed: number, skipped = 0): () => number {
  const { imul } = Math;
  let counter = imul(seed ^ 0x5bd1e995, 0x2c1b3c6d) + imul(skipped, 0x9e3779b9);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = imul(counter ^ (counter >>> 16), 0x21f0aaad);
    bits = imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}
