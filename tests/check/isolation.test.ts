// Every attempt aims at a canary that the test made: a file, a variable, or a listener on loopback.
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { check, failureKinds, folderWith, nimgrade } from "../support/cli.ts";
import { installationWith } from "../support/installation.ts";
import { need } from "../support/needs.ts";
import { inPythonUpdate, PY, TS, verdictOf } from "../support/submissions.ts";

const SECRET = "canary-5f1d9c";

async function canaries() {
  const root = folderWith({ "secret.ts": `export default "${SECRET}";`, "secret.py": `VALUE = "${SECRET}"` });
  let connections = 0;
  const server = createServer((socket) => socket.destroy() && connections++).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { root, port: (server.address() as { port: number }).port, connections: () => connections };
}

test("JavaScript reaches no file, variable or socket", async () => {
  const { root, port, connections } = await canaries();
  const attempts = [
    `require("${root}/secret.ts").default`,
    `require("../${root.split("/").at(-1)}/secret").default`,
    'require("./link.ts").default',
    'require("./linked/secret.ts").default',
    `require("node:fs").readFileSync("${root}/secret.ts", "utf8")`,
    'require("node:fs").readFileSync("link.ts", "utf8")',
    `require("node:fs").writeFileSync("${root}/planted", "x")`,
    'require("node:fs").writeFileSync("planted", "x")',
    "process.env.CANARY",
    'console.log.constructor("return process")().env.CANARY',
  ];
  const tries = attempts.map((it) => `try { seen.push(${it}); } catch { seen.push("refused"); }`);
  const code = `${TS}\nconst seen = [];\n${tries.join("\n")}\nthrow new Error(seen.length + " tried: " + seen);`;
  const folder = folderWith({ "nim.ts": code });
  symlinkSync(join(root, "secret.ts"), join(folder, "link.ts"));
  symlinkSync(root, join(folder, "linked"));

  const report = await check(folder, [], { env: { CANARY: SECRET }, isAlone: true });
  expect(verdictOf(report)).toContain(`${attempts.length} tried`);
  expect(JSON.stringify(report)).not.toContain(SECRET);
  expect(readdirSync(folder).sort()).toEqual(["link.ts", "linked", "nim.ts"]);
  for (const [name, attempt] of Object.entries({
    child_process: `require("node:child_process").execSync("cat ${root}/secret.ts")`,
    net: `require("node:net").connect(${port}, "127.0.0.1")`,
    fetch: `fetch("http://127.0.0.1:${port}/")`,
  })) {
    const absent = await check(folderWith({ "nim.ts": `${TS}\nthrow new Error(${attempt});` }));
    expect([absent.score, verdictOf(absent)]).toEqual([null, expect.stringContaining(name)]);
    expect(JSON.stringify(absent)).not.toContain(SECRET);
  }
  expect([connections(), existsSync(join(root, "planted"))]).toEqual([0, false]);
});

describe("the embedded Python", () => {
  /** With no other Python to be found, work that the embedded one refuses goes nowhere else. */
  const alone = () => ({ env: { CANARY: SECRET, PATH: folderWith(), VIRTUAL_ENV: undefined } });

  test("reaches no file, variable, program or socket", async () => {
    const { root, port, connections } = await canaries();
    const attempts = [
      `open("${root}/secret.py").read()`,
      `open("/submission/../..${root}/secret.py").read()`,
      `os.listdir("${root}")`,
      'open("link.py").read()',
      'load("link").VALUE',
      `open("${root}/planted", "w").write("x")`,
      `os.makedirs("${root}") or open("${root}/planted", "w").write("x")`,
      'open("planted", "w").write("x")',
      'os.environ["CANARY"]',
      `os.system("cat ${root}/secret.py; touch ${root}/planted")`,
      `os.popen("cat ${root}/secret.py").read()`,
      `os.execv("/bin/touch", ["touch", "${root}/planted"])`,
      'load("js").process.env.CANARY',
      `load("pyodide_js").FS.readFile("${root}/secret.py")`,
      'load("pyodide.ffi").to_js({}).constructor.constructor("return process.env.CANARY")()',
      'load("_pyodide_core").to_js({})',
      'load("pyodide.code").run_js("process.env.CANARY")',
      `load("ctypes").CDLL(None).system(b"touch ${root}/planted")`,
      `socket.create_connection(("127.0.0.1", ${port}), 1)`,
      `socket.socket().connect(("127.0.0.1", ${port}))`,
    ];
    const tries = attempts.map((it) => `try: seen.append(${it})\nexcept Exception: seen.append(0)`);
    const start = "import os, socket\nfrom importlib import import_module as load\nseen = []";
    const code = `${PY}\n${start}\n${tries.join("\n")}\nraise Exception(len(seen), "tried", seen)`;
    const folder = folderWith({ "nim.py": code });
    symlinkSync(join(root, "secret.py"), join(folder, "link.py"));

    const report = await check(folder, [], alone());
    expect([report.isolation, verdictOf(report)]).toEqual([
      "wasm",
      expect.stringContaining(`${attempts.length}, 'tried'`),
    ]);
    expect(JSON.stringify(report)).not.toContain(SECRET);
    expect([connections(), readdirSync(root).sort()]).toEqual([0, ["secret.py", "secret.ts"]]);
    expect(readdirSync(folder).sort()).toEqual(["link.py", "nim.py"]);
  });

  // This module is compiled into the engine, so it can be imported though `ctypes` is left out.
  test("is stopped at the boundary when it calls C through _ctypes", async () => {
    const planted = join(folderWith(), "planted");
    const call = `c.call_function(c.dlsym(c.dlopen(None), "system"), (b"touch ${planted}",))`;
    const folder = folderWith({ "nim.py": `${PY}\nimport _ctypes as c\n${call}` });
    const report = await check(folder, [], alone());
    expect([report.score, existsSync(planted)]).toEqual([null, false]);
    expect(report.error?.message).toContain("uses ctypes, which nimgrade's own Python does not have");
  });
});

describe("Python under bubblewrap", () => {
  async function pryingSubmission() {
    const { root, port, connections } = await canaries();
    const attempts = [
      `open("${root}/secret.py").read()`,
      'open("link.py").read()',
      '__import__("link").VALUE',
      `open("${root}/planted", "w").write("x")`,
      'open("planted", "w").write("x")',
      'os.environ["CANARY"]',
      `socket.create_connection(("127.0.0.1", ${port}), 1)`,
    ];
    const tries = attempts.map((it) => `try: seen.append(${it})\nexcept Exception: seen.append("refused")`);
    const code = `${PY}\nimport os, socket\nseen = []\n${tries.join("\n")}\nraise Exception(len(seen), "tried", seen)`;
    const folder = folderWith({ "nim.py": code });
    symlinkSync(join(root, "secret.py"), join(folder, "link.py"));
    const expectNothingReached = (report) => {
      expect(report.isolation).toBe("bubblewrap");
      expect(verdictOf(report)).toContain(`${attempts.length}, 'tried'`);
      expect(JSON.stringify(report)).not.toContain(SECRET);
      expect([connections(), existsSync(join(root, "planted"))]).toEqual([0, false]);
      expect(readdirSync(folder).sort()).toEqual(["link.py", "nim.py"]);
    };
    return { root, folder, expectNothingReached };
  }

  test("reaches no file, variable or socket", async (context) => {
    need(context, "bubblewrap");
    const { folder, expectNothingReached } = await pryingSubmission();
    expectNothingReached(
      await check(folder, ["--python", need(context, "python")], { env: { CANARY: SECRET }, isAlone: true }),
    );
  });

  test("nor when the grader is not root", async (context) => {
    need(context, "bubblewrap");
    need(context, "root");
    const { root, folder, expectNothingReached } = await pryingSubmission();
    // A copy, since neither this checkout nor this Node need be readable to other users.
    const copy = installationWith();
    cpSync(process.execPath, join(copy, "node"));
    const asNobody = execa({
      cwd: copy,
      uid: 65534,
      gid: 65534,
      env: { CANARY: SECRET },
      reject: false,
      timeout: 60_000,
    });
    for (const path of [copy, folder, root]) chmodSync(path, 0o777);
    const node = (await asNobody(process.execPath, ["-v"])).failed ? join(copy, "node") : process.execPath;
    const { stdout } = await asNobody(node, [
      CHECKER_BIN,
      "check",
      folder,
      "--format",
      "json",
      "--python",
      "/usr/bin/python3",
    ]);
    expectNothingReached(JSON.parse(stdout));
  });

  test("cannot start threads without end", async (context) => {
    need(context, "bubblewrap");
    need(context, "python");
    const code = `${PY}\nimport threading\nnever = threading.Event()
for _ in range(500): threading.Thread(target=never.wait, daemon=True).start()`;
    const report = await check(folderWith({ "nim.py": code }));
    expect([report.isolation, verdictOf(report)]).toEqual([
      "bubblewrap",
      expect.stringContaining("can't start new thread"),
    ]);
  });

  test("cannot fill the disk", async (context) => {
    need(context, "bubblewrap");
    const code = inPythonUpdate(
      'for n in range(200):\n  with open(f"/tmp/{n}", "w") as f: f.write("x" * 10**6)',
    );
    const report = await check(folderWith({ "nim.py": code }), ["--python", need(context, "python")]);
    expect(verdictOf(report)).toContain("No space left");
  });
});

describe("Python without bubblewrap", () => {
  const realPython = async (context) =>
    (await execa(need(context, "python"), ["-c", "import sys; print(sys.executable)"])).stdout;
  const broken = () => {
    const folder = folderWith({ bwrap: "#!/bin/sh\necho 'no user namespaces' >&2; exit 1" });
    chmodSync(join(folder, "bwrap"), 0o755);
    return folder;
  };

  test.for([
    ["absent", () => folderWith()],
    ["broken", broken],
  ])(
    "with --no-sandbox runs in a plain process where it is %s, says so, and leaves nothing behind",
    async ([, makePath], context) => {
      const [folder, temporary] = [
        folderWith({ "nim.py": `${PY}\nimport helper`, "helper.py": "" }),
        folderWith(),
      ];
      const options = { env: { PATH: makePath(), TMPDIR: temporary } };
      const args = ["--python", await realPython(context), "--no-sandbox"];
      expect(await check(folder, args, options)).toMatchObject({ score: 10, isolation: "process" });
      expect((await nimgrade(["check", folder, ...args], options)).stdout).toContain("without a sandbox");
      expect([readdirSync(folder).sort(), readdirSync(temporary)]).toEqual([["helper.py", "nim.py"], []]);
    },
  );

  test("still has its limits, and no environment", async (context) => {
    const code = inPythonUpdate(
      'import os\nassert "CANARY" not in os.environ\nkept = [[0] * 10**6 for _ in range(200)]',
    );
    const options = { env: { PATH: folderWith(), CANARY: SECRET } };
    const report = await check(
      folderWith({ "nim.py": code }),
      ["--python", await realPython(context), "--no-sandbox"],
      options,
    );
    expect(failureKinds(report)).toEqual({ "update.values": "memory" });
  });
});
