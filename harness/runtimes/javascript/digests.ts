// Behind the stand-in for `createHash`. It is built apart, since few submissions need it.
import { blake2b, blake2s } from "@noble/hashes/blake2.js";
import { md5, ripemd160, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from "@noble/hashes/sha2.js";
import { sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256 } from "@noble/hashes/sha3.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

const plain = (name: string): string => name.toLowerCase().replace(/^rsa|[-_/]/g, "");

const HASHES = Object.entries({
  ...{ md5, ripemd160, sha1, sha224, sha256, sha384, sha512, sha512_224, sha512_256 },
  ...{ sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256, blake2b512: blake2b, blake2s256: blake2s },
});

/** Both the data and its digest are in hexadecimal. Undefined for an unknown algorithm. */
export function digestOf(algorithm: string, hex: string): string | undefined {
  const [, hash] = HASHES.find(([name]) => plain(name) === plain(algorithm)) ?? [];
  return hash && /^([0-9a-f]{2})*$/.test(hex) ? bytesToHex(hash(hexToBytes(hex))) : undefined;
}
