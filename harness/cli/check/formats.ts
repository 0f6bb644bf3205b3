import { REPORT_FORMATS } from "../../reporters/formats.ts";

export const FORMATS = Object.keys(REPORT_FORMATS);
