import { unzipSync } from "fflate";
import { GraderFault } from "../../../model/fault.ts";
import { PARTS } from "../embedded/parts.ts";
import { networkxArchive } from "./images.ts";
import { LICENCE } from "./installed.ts";

export interface Carried {
  /** By their paths in nimgrade's package. */
  files: Map<string, Uint8Array>;
  licence: string;
}

/** What a kit, bundle or page adds to its copy of nimgrade in order to carry networkx. */
export async function networkxToCarry(): Promise<Carried> {
  const shared = await networkxArchive();
  if (shared === undefined) {
    throw new GraderFault(
      "environment",
      "This assignment uses networkx, and this machine has no copy to hand out. Install it with: " +
        "python3 -m pip install networkx (on Debian or Ubuntu: sudo apt install python3-networkx)",
    );
  }
  const archive = new Uint8Array(shared);
  const licence = unzipSync(archive, { filter: ({ name }) => name === LICENCE })[LICENCE];
  return {
    files: new Map([[`dist/python/${PARTS.networkx}`, archive]]),
    licence: new TextDecoder().decode(licence),
  };
}
