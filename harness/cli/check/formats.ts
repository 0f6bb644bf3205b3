export const FORMATS = [
  "text",
  "json",
  "junit",
  "github",
  "gradescope",
  "prairielearn",
  "classroom50",
] as const;
