export { openPython } from "../session.ts";
