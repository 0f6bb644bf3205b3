import { unpackEmbedded } from "../../../reporters/html/dom.ts";
import type { Assets } from "../../../runtimes/browser/runtime.ts";
import { assetId } from "../data.ts";

/** The assets come after the page's script, so that it works while they are still arriving. */
export const arrived = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

export function embeddedAssets(names: string[]): Assets {
  const scripts = new Map<string, Promise<string>>();
  const read: Assets["read"] = async (name) => {
    await arrived;
    return unpackEmbedded(assetId(name)).catch(() => {
      throw new Error("this page is incomplete. Download it again");
    });
  };
  const toUrl = (bytes: BlobPart): string =>
    URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  return {
    has: (name) => names.includes(name),
    read,
    async startWorker(name) {
      const url = scripts.get(name) ?? read(name).then(toUrl);
      scripts.set(name, url);
      return new Worker(await url);
    },
  };
}
