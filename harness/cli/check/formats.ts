export const FORMATS = ["text", "json"] as const;
