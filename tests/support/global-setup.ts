import { execaNode } from "execa";

export default async function build() {
  await execaNode("tools/run.js", ["tools/build.ts"], { stdio: "inherit" });
}
