#!/usr/bin/env node
// npm links this file before anything is built, so it stays plain JavaScript and only starts the build's output.
import { createRequire } from "node:module";

try {
  const { runCached } = createRequire(import.meta.url)("../../dist/cached-script.cjs");
  await runCached("main").exports.main(process.argv.slice(2));
} catch (error) {
  // A fault that nimgrade found itself has a kind, and says what to do.
  const advice = error.kind ? "" : '\nReinstall it. In a clone, run "npm ci" or "npm run build" first.';
  console.error(`nimgrade could not start: ${error.message}${advice}`);
  process.exitCode = 2;
}
