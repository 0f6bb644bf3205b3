import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";

/** Tests drive the built command, so they start from a fresh build. All their temporary files go in one folder. */
export default async function setUp() {
  // No test uses the network, and reading these certificates would triple each start of Node.
  delete process.env.NODE_EXTRA_CA_CERTS;
  await execaNode("tools/run.js", ["tools/build.ts"], { stdio: "inherit" });
  const root = mkdtempSync(join(tmpdir(), "nimgrade-tests-"));
  // Some tests run Python as another user.
  chmodSync(root, 0o1777);
  process.env.TMPDIR = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
