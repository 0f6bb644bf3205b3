// Gradescope's setup.sh, with stand-ins for everything that would install or download.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { create } from "tar";
import { expect, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { layOut, pathWith, programs } from "./layout.ts";
import { pointsIn } from "./schemas.ts";
import { RIGHT } from "./submissions.ts";

const ARCHIVE = "node-v22.0.0-linux-x64.tar.gz";

/** A `curl` that serves one release, whose Node starts the real one. */
async function releases(checksum) {
  const [folder, node] = [folderWith(), programs({ node: `exec "${process.execPath}" "$@"` })];
  const file = join(folder, ARCHIVE);
  await create({ gzip: true, file, cwd: node, prefix: "node-v22.0.0-linux-x64/bin" }, ["node"]);
  const sum = checksum ?? createHash("sha256").update(readFileSync(file)).digest("hex");
  writeFileSync(join(folder, "sums"), `0  node-v22.0.0-linux-x64.tar.xz\n${sum}  ${ARCHIVE}\n`);
  return `case "$*" in */SHASUMS256.txt) cat "${folder}/sums" ;; */${ARCHIVE}) cp "${file}" . ;; *) exit 22 ;; esac`;
}

async function setUp(context, standIns, { requirements = "", from = "source" } = {}) {
  const layout = await layOut(context, "gradescope", RIGHT);
  writeFileSync(join(layout.bundle, "requirements.txt"), requirements);
  const script = join(layout.root, from, "setup.sh");
  writeFileSync(script, readFileSync(join(layout.bundle, "setup.sh")));
  const refused = 'echo "$0 was run" >&2; exit 1';
  const image = { "apt-get": refused, curl: refused, python3: refused, uname: "echo x86_64", ...standIns };
  const env = { PATH: pathWith(programs(image)) };
  const setup = await execa("bash", [script], { env, reject: false });
  return { ...layout, env, setup };
}

test("installs nothing where all is present", async (context) => {
  const { setup } = await setUp(context, {});
  expect(setup).toMatchObject({ exitCode: 0, stdout: "nimgrade is ready.", stderr: "" });
});

test.for(["source", "."])(
  "run from %s, it fetches the Node that the image lacks, and grading uses it",
  async (from, context) => {
    const { setup, env, enter } = await setUp(context, { node: "exit 1", curl: await releases() }, { from });
    expect(setup.exitCode, setup.stderr).toBe(0);
    expect(pointsIn("gradescope", (await enter({ env })).json)).toBe(10);
  },
);

test("fails the build when the download is not what was published", async (context) => {
  const { setup, bundle } = await setUp(context, { node: "exit 1", curl: await releases("0".repeat(64)) });
  expect([setup.exitCode, setup.stdout]).toEqual([1, `${ARCHIVE}: FAILED`]);
  expect(existsSync(join(bundle, "node"))).toBe(false);
});

test.for([
  ["pip", "pip install networkx"],
  ["apt, where pip refuses", "python3-networkx"],
])("gets a package that the bundle does not carry from %s", async ([, request], context) => {
  const hidden = folderWith();
  const installs = `case "$*" in *"${request}") touch "${hidden}/installed" ;; esac`;
  const standIns = { "apt-get": installs, python3: `${installs}; test -e "${hidden}/installed"` };
  const { setup } = await setUp(context, standIns, { requirements: "# Mine\r\nnetworkx\r\n" });
  expect([setup.exitCode, existsSync(join(hidden, "installed"))]).toEqual([0, true]);
});
