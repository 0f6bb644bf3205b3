import { expect, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { type Files, handedIn, SYMLINK, saved, zip } from "./support.ts";

const CENTRAL_HEADER = "PK\x01\x02";

/** A zip file of one entry, with a field of its directory entry changed. */
function tampered(content: string, change: (header: Buffer) => void, name = "nim.ts"): Buffer {
  const bytes = zip({ [name]: content });
  change(bytes.subarray(bytes.lastIndexOf(CENTRAL_HEADER)));
  return bytes;
}

const nested = (depth: number): Buffer =>
  zip(depth === 1 ? { "nim.ts": "x" } : { "inner.zip": nested(depth - 1) });
const many = (count: number, folder = ""): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}${index}.ts`, ""]));
const twins = Buffer.from(
  zip({ "nim.ts": "a", "nim.tz": "b" }).toString("latin1").replaceAll("nim.tz", "nim.ts"),
  "latin1",
);

test.for<[string, Uint8Array, string]>([
  ["is cut short", zip({ "nim.ts": "x" }).subarray(0, 40), "damaged"],
  ["is empty", Buffer.alloc(0), "damaged"],
  ["fails its checksum", tampered("x", (header) => header.writeUInt32LE(1, 16)), "checksum"],
  ["has a password", tampered("x", (header) => header.writeUInt16LE(1, 8)), "password"],
  ["declares too much", tampered("x", (header) => header.writeUInt32LE(2 ** 31, 24), "big.bin"), "64 MiB"],
  [
    "holds more than it declares",
    tampered("x".repeat(1e6), (header) => header.writeUInt32LE(9, 24)),
    "too many bytes",
  ],
  ["climbs out", zip({ "nim.ts": "x", "../canary": "" }), "leads out"],
  ["climbs out of a hidden folder", zip({ "nim.ts": "x", ".a\\..\\..\\canary": "" }), "leads out"],
  ["has an absolute path", zip({ "/canary/nim.ts": "x" }), "leads out"],
  ["has a drive letter", zip({ "C:\\canary\\nim.ts": "x" }), "leads out"],
  ["holds a symlink", zip({ "nim.ts": "../ada/nim.ts" }, { "nim.ts": SYMLINK }), "symbolic link"],
  ["holds too many files", zip(many(2001)), "2000 files"],
  ["is nested too deeply", nested(4), "3 archives"],
  ["has endless folders", zip({ [`${"a/".repeat(200)}nim.ts`]: "x" }), "folders deep"],
  ["names two files alike", twins, "two different files"],
])("an archive that %s is refused for that student alone", async ([, archive, reason]) => {
  const { students } = await handedIn(saved("class.zip", zip({ "ada/nim.ts": "a", "eve/lab.zip": archive })));
  expect(students).toEqual({ ada: { "nim.ts": "a" }, eve: expect.stringContaining(reason) });
});

test("what is within the limits is read, and installed packages do not count", async () => {
  const link = "node_modules/.bin/tsc";
  const project = zip(
    { "nim.ts": "x", ...many(2001, "node_modules/x/"), [link]: "../x" },
    { [link]: SYMLINK },
  );
  const { students } = await handedIn(folderWith({ "ada.zip": nested(3), "bo.zip": project }));
  expect(students).toEqual({ ada: { "nim.ts": "x" }, bo: { "nim.ts": "x" } });
});

test("an unsafe entry of the download counts against the student in whose folder it starts", async () => {
  const files = { "ada/nim.ts": "a", "eve/../ada/nim.ts": "e", "../ada/nim.ts": "e", "bo/nim.ts": "canary" };
  const found = await handedIn(saved("class.zip", zip(files, { "bo/nim.ts": SYMLINK })));
  expect(found.strays).toEqual(["../ada/nim.ts"]);
  expect(found.students).toEqual({
    ada: { "nim.ts": "a" },
    bo: expect.stringContaining("symbolic link"),
    eve: expect.stringContaining("leads out"),
  });
  const flat = await handedIn(
    saved("class.zip", zip({ "ada_1_5_nim.ts": "a", "eve_2_6_../../nim.ts": "e" })),
  );
  expect(flat.students).toEqual({ 1: { "nim.ts": "a" }, 2: expect.any(String) });
});

test("names in UTF-8 are read as such even when the archive does not say so", async () => {
  const unflagged = tampered("x", (header) => header.writeUInt16LE(0, 8), "zoë.ts");
  expect(Object.keys((await handedIn(saved("class.zip", unflagged))).students)).toEqual(["zoë"]);
});

test("a zip file's size is not counted on top of what it holds", async () => {
  const project = zip(
    { "nim.ts": "x", "demo.mp4": Buffer.alloc(33 * 1024 * 1024) },
    { "demo.mp4": { level: 0 } },
  );
  expect((await handedIn(folderWith({ "ada.zip": project, "bo.ts": "" }))).students.ada).toEqual({
    "nim.ts": "x",
  });
});
