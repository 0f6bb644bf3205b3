export { warmUpJavaScript as warmUp } from "./node/index.ts";
