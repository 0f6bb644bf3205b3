/** Each is also the name of a report's format. */
export const PLATFORM_NAMES = ["gradescope", "prairielearn", "classroom50"] as const;

export type PlatformName = (typeof PLATFORM_NAMES)[number];
