import type { PlatformName } from "../../reporters/formats.ts";
import { renderGradescope } from "../../reporters/gradescope.ts";
import { type Platform, shipped, unfinishedReport } from "./platform.ts";
import { prairielearn } from "./prairielearn.ts";

const gradescope: Platform = {
  title: "Gradescope",
  isPublic: false,
  home: ".",
  resultFile: "results.json",
  ownFiles: ({ id }) => ({
    "setup.sh": shipped("setup.sh", "script"),
    run_autograder: shipped("run_autograder", "script"),
    "grade.sh": shipped("grade.sh", "script"),
    "unfinished.json": { content: renderGradescope(unfinishedReport(id)) },
  }),
  howToInstall: "Its setup.sh installs what requirements.txt lists.",
  nextStep: (points) =>
    `Upload it, as a zip, under Configure Autograder in a programming assignment worth ${points} points.`,
};

const classroom50: Platform = {
  title: "Classroom 50",
  isPublic: true,
  home: ".",
  resultFile: "result.json",
  summaryFile: "release-body.md",
  ownFiles: () => ({ "autograder.py": shipped("autograder.py", "script") }),
  hasWholePoints: true,
  mostBytes: 10 * 1024 * 1024,
  howToInstall: "On GitHub's own runners, its autograder.py installs what requirements.txt lists.",
  nextStep: () =>
    "Commit it as CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository, " +
    "and set node to 22 in the assignment's runtime.",
};

export const PLATFORMS: Record<PlatformName, Platform> = { gradescope, prairielearn, classroom50 };
