import { withGaps } from "../gaps.ts";
import type { World } from "../world.ts";

export function fillRandomly<View extends ArrayBufferView>(world: World, view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let index = 0; index < bytes.length; index++) bytes[index] = Math.floor(world.clock.random() * 256);
  return view;
}

function createHash(world: World, algorithm: string): object {
  const { Buffer } = world.library("buffer");
  let hex = "";
  const hash = {
    update(data: string, encoding?: BufferEncoding) {
      hex += Buffer.from(data, encoding).toString("hex");
      return hash;
    },
    digest(encoding?: BufferEncoding) {
      const digest = world.host.digest(`${algorithm}`, hex);
      if (digest === undefined) throw new Error("Digest method not supported");
      const bytes = Buffer.from(digest, "hex");
      return encoding === undefined ? bytes : bytes.toString(encoding);
    },
  };
  return withGaps("crypto.Hash", hash);
}

/** The parts of `node:crypto` that serve as sources of chance, drawn from the seeded generator. */
export function makeCrypto(world: World): unknown {
  const below = (limit: number): number => Math.floor(world.clock.random() * limit);
  const fill = <View extends ArrayBufferView>(view: View): View => fillRandomly(world, view);
  const hex = (digits: number): string =>
    below(16 ** digits)
      .toString(16)
      .padStart(digits, "0");
  const randomUUID = (): string =>
    `${hex(8)}-${hex(4)}-4${hex(3)}-${"89ab"[below(4)]}${hex(3)}-${hex(6)}${hex(6)}`;
  return {
    randomInt(first: number, second?: number): number {
      const [min, max] = second === undefined ? [0, first] : [first, second];
      if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max))
        throw new TypeError('"min" and "max" must be safe integers');
      if (max <= min)
        throw new RangeError(`The value of "max" must be greater than "min" (${min}). Received ${max}`);
      // Two draws, because a range may be wider than the 32 bits of one.
      return min + Math.floor((world.clock.random() + world.clock.random() / 2 ** 33) * (max - min));
    },
    randomBytes: (size: number) => fill(world.library("buffer").Buffer.alloc(size)),
    createHash: (algorithm: string) => createHash(world, algorithm),
    randomFillSync: fill,
    getRandomValues: fill,
    randomUUID,
    webcrypto: { getRandomValues: fill, randomUUID },
  };
}
