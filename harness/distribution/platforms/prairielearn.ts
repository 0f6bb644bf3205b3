import { randomUUID } from "node:crypto";
import type { Assignment } from "../../model/assignment.ts";
import { escapeMarkup } from "../../model/text.ts";
import { renderPrairieLearn } from "../../reporters/prairielearn.ts";
import { jsonFile, type Platform, shipped, unfinishedReport } from "./platform.ts";

/** The bundle is a whole question. PrairieLearn copies its `tests` folder into the container. */
export const prairielearn: Platform = {
  title: "PrairieLearn",
  isPublic: false,
  home: "tests",
  resultFile: "results.json",
  ownFiles: (assignment, requirements) => ({
    "info.json": jsonFile(questionInfo(assignment), "draft"),
    "question.html": { content: questionPage(assignment), role: "draft" },
    ...(requirements.length > 0 && { Dockerfile: shipped("Dockerfile", "draft") }),
    "tests/run.sh": shipped("run.sh", "script"),
    "tests/grade.sh": shipped("grade.sh", "script"),
    "tests/unfinished.json": { content: renderPrairieLearn(unfinishedReport(assignment.id)) },
  }),
  howToInstall: "Build its Dockerfile, and name that image in info.json.",
  nextStep: () => "Commit it as a folder under questions/ in your course, and sync.",
};

function questionInfo({ title }: Pick<Assignment, "title">): object {
  return {
    uuid: randomUUID(),
    title,
    topic: "Programming",
    type: "v3",
    singleVariant: true,
    gradingMethod: "External",
    externalGradingOptions: {
      image: "node:22-bookworm-slim",
      entrypoint: "/grade/tests/run.sh",
      timeout: 600,
    },
  };
}

function questionPage({ title }: Pick<Assignment, "title">): string {
  const extensions = ["ts", "mts", "cts", "js", "mjs", "cjs", "json", "py", "ipynb"];
  const patterns = extensions.map((extension) => `*.${extension}`).join(",");
  return `<pl-question-panel>
  <p>Upload your work for ${escapeMarkup(title)}, with any files of your own that it imports.</p>
  <pl-file-upload optional-file-patterns="${patterns}"></pl-file-upload>
</pl-question-panel>

<pl-submission-panel>
  <pl-external-grader-results></pl-external-grader-results>
  <pl-file-preview></pl-file-preview>
</pl-submission-panel>
`;
}
