// The embedded runtime as its callers see it, under Node and in a browser alike.
import type { Job, Session } from "../../../model/session.ts";
import type { Files } from "../../../model/source.ts";
import type { Pool } from "../../thread/pool.ts";
import type { Traits } from "../../thread/session.ts";
import { embeddedLack, NETWORKX } from "../advice.ts";

/** All that a submission finds when it starts: a Python that is already running, and its read-only files. */
export interface Image {
  /** Images with the same name are the same. */
  name: string;
  /** Zip archives. */
  archives: Uint8Array[];
  snapshot: Uint8Array;
  /** Python code that a thread must still run on the snapshot, once, to make the one that is used. */
  unfinished?: string;
}

export interface Images {
  plain(): Promise<Image>;
  /** With networkx imported, where there is a copy of it. */
  withNetworkx(): Promise<Image | undefined>;
}

export const EMBEDDED: Traits = {
  isolation: "wasm",
  lack: embeddedLack,
  // Built-ins count their steps too, so this clock is only for a fault in the counting.
  patienceMs: (limitMs) => 100 * limitMs + 30_000,
};

/** Code that names networkx starts with it imported. The choice rests on the code alone, as the report must. */
export async function openEmbedded(
  pool: Pool<Image>,
  images: Images,
  job: Job,
  files: Files,
): Promise<Session> {
  const isSmall = files.size(job.entry) < 1024 * 1024;
  const namesIt = isSmall && new TextDecoder().decode(files.read(job.entry)).includes(NETWORKX);
  let session = await pool.open(job, (namesIt && (await images.withNetworkx())) || (await images.plain()));
  if (namesIt) return session;
  const inspect: Session["inspect"] = async () => {
    const inspection = await session.inspect();
    const isNamed = Object.values(inspection.outline.texts).some((text) => text.includes(NETWORKX));
    const image = isNamed ? await images.withNetworkx() : undefined;
    if (image === undefined) return inspection;
    await session.close();
    session = await pool.open(job, image);
    return session.inspect();
  };
  return new Proxy(session, {
    get: (_, name) => (name === "inspect" ? inspect : Reflect.get(session, name)),
  });
}
