import { pythonRuntime } from "../../../runtimes/python/browser/index.ts";
import { startPage } from "./start.ts";

startPage("python", pythonRuntime);
