export { openJavaScript } from "../session.ts";
export { warmUp as warmUpJavaScript } from "../thread.ts";
