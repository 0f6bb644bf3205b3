import { typescriptLanguage } from "@codemirror/lang-javascript";
import { javaScriptRuntime } from "../../../runtimes/javascript/browser/index.ts";
import { startPage } from "./start.ts";

startPage("typescript", javaScriptRuntime, { language: typescriptLanguage, indent: "  " });
