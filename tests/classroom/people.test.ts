// Whose work is whose. Nothing is graded here.
import { expect, test } from "vitest";
import { readCourse } from "../../harness/classroom/course.ts";
import { folderWith } from "../support/cli.ts";
import { newOut, saved } from "./support.ts";

const LAB = { id: "lab02", stems: ["nim"] };

async function course(names: string[], tables: Record<string, string | Buffer>, config = {}) {
  const paths = Object.entries(tables).map(([key, text]) => [key, saved(`${key}.csv`, text)]);
  const download = folderWith(
    Object.fromEntries(names.map((name) => [`${name}${name.includes(".") ? "" : "/nim.ts"}`, ""])),
  );
  const column = tables.gradebook ? "Grade" : undefined;
  const read = await readCourse(download, newOut(), { ...Object.fromEntries(paths), column, ...config }, LAB);
  const credits = read.students.map(
    ({ id, submissions }) => `${id}:${submissions.map((it) => it.submitter.id)}`,
  );
  const overridden = [...read.rulings].map(([{ id }, { value }]) => `${id}=${value.score}`);
  return { ...read, credits, overridden, doubted: read.doubts.map(({ student }) => student) };
}

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Grade (5)
"Ash, Ann",101,102,ann,A,
"Bay, Ben",102,S2,ben,A,
"Cole, Cy",103,S3,cy,A,
"Student, Test",999,,abc,A,
`;
const WORKSHEET = `Identifier,Full name,Status,Group,Grade
Participant 1,Ada One,Submitted,Ada's team,
Participant 2,Cy Stranger,No submission,Team C,
Participant 3,Di Three,Submitted,Default group,
Participant 4,Ed Four,Submitted,Ada's team,
`;
const TEAMS = ["Adas team_2_assignsubmission_file", "Default group_assignsubmission_file"];

test("a repository's name is the class's prefix and a login, a group or a listed repository", async () => {
  const roster =
    "student,login,group,repository\n1,ann,,\n2,bo-b,red,\n3,cy,Red,\n4,dee,n/a,https://example.invalid/x/odd.git\n5,eli,n/a,";
  const { credits, doubted } = await course(["cs1-ann", "cs1-red", "odd", "cs1-mary-eli"], { roster });
  expect(credits).toEqual([
    "1:cs1-ann",
    "2:cs1-red",
    "3:cs1-red",
    "4:odd",
    "5:",
    "cs1-mary-eli:cs1-mary-eli",
  ]);
  expect(doubted).toEqual(["cs1-mary-eli"]);
});

test("Canvas's group export gives a member's work to the group", async () => {
  const roster = `name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Ash, Ann",101,102,ann,A,Pair 1,103,\n"Bay, Ben",102,S2,ben,A,Pair 1,103,\n,,,,,Pair 2,104,\n`;
  const { credits, doubted } = await course(["pair1_101_9001_nim.ts"], { roster, gradebook: CANVAS });
  expect([credits, doubted]).toEqual([["101:101", "102:101", "103:"], []]);
  const mayBeBens = async (name: string) =>
    (await course([name], { gradebook: CANVAS })).students[1].unclaimed !== undefined;
  expect([await mayBeBens("pair1_101_9001_nim.ts"), await mayBeBens("ashann_101_9001_nim.ts")]).toEqual([
    true,
    false,
  ]);
});

test("a Moodle group's number is never a participant's", async () => {
  const overrides = "student,score\n2,5\nAdas team,7";
  const { credits, overridden, doubted } = await course(TEAMS, { gradebook: WORKSHEET, overrides });
  expect(credits).toEqual(["1:2", "2:", "3:Default group", "4:2"]);
  expect([overridden, doubted]).toEqual([["1=7", "2=5", "4=7"], []]);
  const ungrouped = await course(TEAMS.slice(0, 1), { gradebook: WORKSHEET.replace("Group", "City") });
  expect(ungrouped.credits).toEqual(["1:", "2:", "3:", "4:", "submission 2:2"]);
});

test.for([
  ["two folders for one person", ["ann", "102", "BEN", "cy"], ["102", "BEN"]],
  ["an anonymous id", ["anon_ann_9001_nim.ts"], ["ann"]],
  ["a name that two people have", ["77-5 - Cy Cole - Mar 1, 2026 905 AM"], ["77"]],
])("%s is given to nobody", async ([, names, doubtful]) => {
  const gradebook = `${CANVAS.replace("101,102", "101,S1")}"Cole, Cy",104,S4,cy2,A,\n`;
  const { students, doubts } = await course(names, { gradebook });
  const credited = students.filter(({ person }) => person).flatMap(({ submissions }) => submissions);
  expect(credited.filter(({ submitter }) => doubtful.includes(submitter.id))).toEqual([]);
  expect(doubts).toHaveLength(doubtful.length);
});

test("a number in two columns is read in the one that holds the other numbers", async () => {
  const rowsOf = async (names: string[]) =>
    (await course(names, { gradebook: CANVAS })).students.flatMap(({ person, own }) =>
      own.length > 0 ? [person?.id] : [],
    );
  expect(await rowsOf(["102", "103"])).toEqual(["102", "103"]);
  expect(await rowsOf(["102", "S3"])).toEqual(["101", "103"]);
  expect(await rowsOf(["102"])).toEqual([undefined]);
});

test.for([
  ["Zed Zinc", ["S3"]],
  ["王芳", []],
  ["Cyril Cole", []],
])("a roster's %s, who has Cy Cole's id, has one row, and the doubts %j", async ([name, doubts]) => {
  const { doubted, credits } = await course(["S3"], {
    roster: `student,name\nS3,${name}`,
    gradebook: CANVAS,
  });
  expect([credits, doubted]).toEqual([["102:", "S2:", "S3:S3"], doubts]);
});

test.for([
  [
    ["ann", "ben"],
    ["ann:ann", "ben:ben", "cy:"],
  ],
  [["77-5 - Ann Ash - Mar 1, 2026 905 AM"], ["101:77", "102:", "103:"]],
])("with %j everyone has the same kind of id", async ([names, credits]) => {
  expect((await course(names, { gradebook: CANVAS })).credits).toEqual(credits);
});

test("an exception finds a student by any id, as a spreadsheet respells it, and the rest are listed", async () => {
  const roster = "student,email\n007,\nAda,ada@example.edu\n101,\ncy,\nCY,";
  const overrides = "student,score\n7,1\nADA@example.edu,2\n101.0,3\nCY,4\nCy,5\nnobody,6\nAda,";
  const { overridden, notes } = await course(["Ada"], { roster, overrides });
  expect(overridden).toEqual(["007=1", "101=3", "Ada=2", "CY=4"]);
  expect(notes.join("\n")).toMatch(/row 8 was skipped.*row 6.*more than one.*row 7.*"nobody"/s);
});

test.for([
  [{ overrides: "student,score\nbo,1\nbo,1\nbo,2" }, "row 4: an earlier row"],
  [{ roster: "student,group\nbo,red\nbo,blue" }, "row 3: an earlier row"],
  [{ roster: "student,name,group\nbo,Birch, Bo,red" }, "row 2: it has more cells"],
  [{ roster: "student,name\n,Bo Birch" }, 'row 2: its "student" is empty'],
  [{ roster: "name,group\nBo,red" }, "It needs the column student"],
  [{ roster: "student\n" }, "no students"],
])("refuses %j", ([tables, message]) => expect(course(["bo"], tables)).rejects.toThrow(message));

test("Moodle's participant ids are not sought among another file's numbers", async () => {
  const gradebook = "First name,ID number,Grade\nAda,31,";
  await expect(course(["Ada_31_assignsubmission_file"], { gradebook })).rejects.toThrow("grading worksheet");
});

test.for<[string, string | Buffer]>([
  ["semicolons and a title", "Class list\n\nStudent;Name;Group\nzoë;Zoë Z;Red\n;;\nbo;Bo B; ｒed.  \n"],
  [
    "UTF-16 and split names",
    Buffer.from(
      "\ufeffFirst name\tLast name\tStudent ID\tTeam\r\nZoë\tZ\tzoë\tRed\r\nBo\tB\tbo\tRed",
      "utf16le",
    ),
  ],
])("reads a roster with %s", async ([, roster]) => {
  const { students } = await course(["bo"], { roster });
  expect(students.map(({ id, name, group }) => [id, name, group])).toEqual([
    ["bo", "Bo B", "Red"],
    ["zoë", "Zoë Z", "Red"],
  ]);
});
