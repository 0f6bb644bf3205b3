#!/usr/bin/env node
// npm links this file before anything is built, so it stays plain JavaScript and only starts the build's output.
try {
  await import("../../dist/main.js");
} catch (error) {
  console.error(
    `nimgrade could not start: ${error.message}\nIn a clone, run "npm ci" or "npm run build" first.`,
  );
  process.exitCode = 2;
}
