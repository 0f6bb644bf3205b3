import { unzipSync } from "fflate";
import { GraderFault } from "../../../model/fault.ts";
import { INSTALL_NETWORKX } from "../advice.ts";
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
    const message = `This assignment uses networkx, and this machine has no copy to hand out. ${INSTALL_NETWORKX}`;
    throw new GraderFault("environment", message);
  }
  const archive = new Uint8Array(shared);
  const licence = unzipSync(archive, { filter: ({ name }) => name === LICENCE })[LICENCE];
  return {
    files: new Map([[`dist/python/${PARTS.networkx}`, archive]]),
    licence: new TextDecoder().decode(licence),
  };
}
