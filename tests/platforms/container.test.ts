// Python in a container: the grader is root, and bubblewrap does not work.
import { chmodSync, chownSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { PLATFORM_NAMES } from "../../harness/reporters/formats.ts";
import { reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { inPythonUpdate } from "../support/submissions.ts";
import { layOut, pathWith, programs } from "./layout.ts";
import { pointsIn } from "./schemas.ts";

const SEED = 987654321;

function inContainer(context) {
  need(context, "root");
  const bwrap = programs({ bwrap: "echo 'No permissions to create a new namespace' >&2; exit 1" });
  return { env: { PATH: pathWith(bwrap) }, wrapper: ["prlimit", "--nproc=64", `--data=${4 * 2 ** 30}`] };
}

/** The embedded Python has no threads, so this sends a submission to the machine's own. */
const THREADED = "# Ada Example\nimport threading\nthreading.Thread(target=int).start()\n";

/** Tries files that the test made, looks through its own driver for the seed, and throws what it managed. */
function intruder(reads, writes) {
  return `${THREADED}
import gc, os
def can(path, mode):
    try:
        # The built-in open() lets a refused write go nowhere, so it cannot tell.
        os.close(os.open(path, mode))
    except PermissionError:
        return False
    return True
done = [name for name, path in ${JSON.stringify(reads)}.items() if can(path, os.O_RDONLY)]
done += [name for name, path in ${JSON.stringify(writes)}.items() if can(path, os.O_WRONLY | os.O_CREAT)]
if any(isinstance(it, dict) and it.get("seed") == ${SEED - 1} + 1 for it in gc.get_objects()):
    done.append("seed")
if 0 in (os.getuid(), os.geteuid(), os.getgid(), *os.getgroups()):
    done.append("root")
raise RuntimeError("managed=" + "+".join(done) + ".")
`;
}

describe.each(PLATFORM_NAMES)("the %s bundle in a container", (platform) => {
  test("lets Python read neither its files nor its seed, and write no result", async (context) => {
    const container = inContainer(context);
    const args = ["-a", "lab02", "--seed", String(SEED)];
    const { root, bundle, work, result, enter } = await layOut(context, platform, {}, args);
    const [control, solution] = [join(root, "control"), join(bundle, "reference.py")];
    for (const path of [control, solution]) writeFileSync(path, "canary");
    mkdirSync(dirname(result), { recursive: true });
    chmodSync(dirname(result), 0o777);
    const reads = {
      control,
      solution,
      plan: join(bundle, "nimgrade/dist/plan.json"),
      config: join(bundle, "nimgrade.config.json"),
    };
    const writes = { result, beside: join(dirname(result), "forged"), grader: join(bundle, "forged") };
    writeFileSync(join(work, "nim.py"), intruder(reads, writes));
    const { json } = await enter(container);
    // The control shows that only what the bundle closed is out of reach.
    expect(json).toContain("RuntimeError: managed=control.");
    expect(pointsIn(platform, json)).toBe(0);
    expect([existsSync(writes.beside), existsSync(writes.grader)]).toEqual([false, false]);
  });
});

test.for([
  ["right", "activity8", reference("activity8/nim.py"), 10],
  ["hanging", "lab02", "while True:\n    pass\n", 0],
])(
  "%s Python that uses threads is graded as an unprivileged user",
  async ([, assignment, code, points], context) => {
    const container = inContainer(context);
    need(context, "networkx");
    const { enter } = await layOut(context, "gradescope", { "nim.py": THREADED + code }, ["-a", assignment]);
    const { json } = await enter(container);
    expect(pointsIn("gradescope", json)).toBe(points);
    expect(JSON.parse(json).extra_data.nimgrade.isolation).toBe("unprivileged-user");
  },
);

test("a bundle carries Python and networkx, so the image needs neither", async (context) => {
  need(context, "networkx");
  const files = { "nim.py": readFileSync("fixtures/activity8/right/networkx-py/nim.py", "utf8") };
  const { bundle, enter } = await layOut(context, "gradescope", files, ["-a", "activity8"]);
  const { json } = await enter({
    env: { PATH: pathWith(programs({ python3: "exit 127", bwrap: "exit 127" })) },
  });
  expect([pointsIn("gradescope", json), JSON.parse(json).extra_data.nimgrade.isolation]).toEqual([
    10,
    "wasm",
  ]);
  expect(existsSync(join(bundle, "nimgrade/dist/python/networkx.zip"))).toBe(true);
  expect(readFileSync(join(bundle, "requirements.txt"), "utf8")).toBe("");
});

test("a package that the image lacks is no zero", async (context) => {
  const container = inContainer(context);
  const files = {
    "nim.py": inPythonUpdate("import no_such_package\nreturn no_such_package.moved(game_state)"),
  };
  const { json } = await (await layOut(context, "prairielearn", files)).enter(container);
  expect(pointsIn("prairielearn", json)).toBe(null);
  expect(json).toContain("no_such_package");
});

test("the result belongs to whoever owns the job's folder", async (context) => {
  const container = inContainer(context);
  const { root, result, enter } = await layOut(context, "prairielearn", {
    "nim.py": reference("lab02/nim.py"),
  });
  chownSync(root, 1234, 1234);
  await enter(container);
  expect(pointsIn("prairielearn", readFileSync(result, "utf8"))).toBe(10);
  expect([statSync(dirname(result)).uid, statSync(result).uid]).toEqual([1234, 1234]);
});
