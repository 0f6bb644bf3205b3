import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { GraderFault } from "../../../model/fault.ts";
import { NETWORKX } from "../advice.ts";
import { PARTS } from "../embedded/parts.ts";
import { images } from "./images.ts";
import { pathOf } from "./making.ts";
import { networkxToCarry } from "./networkx.ts";

/** What a page must carry in order to run Python that imports these packages. */
export async function pythonAssets(
  packages: string[],
): Promise<{ assets: Map<string, Uint8Array>; licences: string }> {
  const other = packages.find((name) => name !== NETWORKX);
  if (other !== undefined)
    throw new GraderFault(
      "refused",
      `A page can carry networkx, but not ${other}, which this assignment uses.`,
    );
  const { archives, snapshot } = await images.plain();
  const networkx = packages.length > 0 ? await networkxToCarry() : undefined;
  const assets = new Map<string, Uint8Array>([
    [PARTS.browserWorker, readFileSync(pathOf("browserWorker"))],
    [PARTS.engine, readFileSync(pathOf("engine"))],
    ...archives.map((library) => [PARTS.library, new Uint8Array(library)] as const),
    [PARTS.snapshot, new Uint8Array(snapshot)],
  ]);
  for (const [path, bytes] of networkx?.files ?? []) assets.set(basename(path), bytes);
  return { assets, licences: `${readFileSync(pathOf("licences"), "utf8")}\n${networkx?.licence ?? ""}` };
}
