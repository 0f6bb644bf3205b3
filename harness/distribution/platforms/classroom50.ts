import { type Platform, shipped } from "./platform.ts";

export const classroom50: Platform = {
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
