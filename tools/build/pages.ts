// What runs in a browser.
import type { Metafile } from "esbuild";
import { bundle, entriesEndingIn } from "./bundle.ts";

/** `name.page.ts` is a page's script, with its CSS. */
export function buildPages(): Promise<Metafile[]> {
  return Promise.all([
    bundle({ entryPoints: entriesEndingIn(".page.ts"), outdir: "dist/pages", target: "es2022" }),
  ]);
}
