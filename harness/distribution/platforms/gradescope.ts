import { renderGradescope } from "../../reporters/gradescope.ts";
import { type Platform, shipped, unfinishedReport } from "./platform.ts";

export const gradescope: Platform = {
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
