// Unpacks and runs the page's script, which takes under half the room that way. It does so at once, so no event is missed.
import { strFromU8, unzlibSync } from "fflate";
import { embedded, fromBase64 } from "../../../reporters/html/dom.ts";
import { SCRIPT_ID } from "../data.ts";

new Function(strFromU8(unzlibSync(fromBase64(embedded(SCRIPT_ID)))))();
