export { openJavaScript } from "./node/index.ts";
