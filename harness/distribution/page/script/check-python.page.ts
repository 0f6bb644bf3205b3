import { pythonLanguage } from "@codemirror/lang-python";
import { pythonRuntime } from "../../../runtimes/python/browser/index.ts";
import { startPage } from "./start.ts";

startPage("python", pythonRuntime, { language: pythonLanguage, indent: "    " });
