"""Classroom 50 runs this in the student's checkout. It exits with 0 for 10 or 0, and else gave no grade."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

BUNDLE = Path(__file__).resolve().parent
CHECKOUT = Path.cwd()
COULD_NOT_GRADE = 2
# Such a machine is thrown away after the job, so it is ours to install on and to be root on.
IS_THROWAWAY = os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted"


def run(*command: str) -> int:
    # Never in the checkout, where a student's file could stand in for a module.
    return subprocess.run(command, cwd=BUNDLE, check=False).returncode


def remove_planted_results() -> None:
    for path in (CHECKOUT / "result.json", CHECKOUT / "release-body.md"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def unpack_large_files(node: str) -> None:
    """Undo the packing that keeps the bundle within the platform's limit. Only Node has Brotli."""
    checker = BUNDLE / "nimgrade"
    script = "process.stdout.write(zlib.brotliDecompressSync(fs.readFileSync('dist/large-files.zip.br')))"
    unpacked = subprocess.run([node, "-e", script], cwd=checker, stdout=subprocess.PIPE, check=True).stdout
    with zipfile.ZipFile(io.BytesIO(unpacked)) as archive:
        archive.extractall(checker)


def as_root() -> list[str]:
    """Say how to start a command as root, which can run the machine's own Python as an unprivileged user."""
    if IS_THROWAWAY and sys.platform == "linux" and os.getuid() != 0 and shutil.which("sudo"):
        return ["sudo", "-n", "-E", "-H", "env", f"PATH={os.environ['PATH']}"]
    return []


def main() -> int:
    remove_planted_results()
    node = shutil.which("node")
    if node is None:
        print("::error::Not graded: Node is missing. Set node to 22 in the assignment's runtime.")
        return COULD_NOT_GRADE
    try:
        unpack_large_files(node)
    except (OSError, subprocess.CalledProcessError, zipfile.BadZipFile) as error:
        print(f"::error::Not graded: the bundle could not be unpacked. Package it again. {error}")
        return COULD_NOT_GRADE
    if IS_THROWAWAY and (BUNDLE / "requirements.txt").read_text().strip():
        run(sys.executable, "-m", "pip", "install", "--quiet", "-r", "requirements.txt")
    grader = [node, "nimgrade/dist/grade-bundle.js", "classroom50", str(CHECKOUT), str(CHECKOUT)]
    return 0 if run(*as_root(), *grader) == 0 else COULD_NOT_GRADE


if __name__ == "__main__":
    sys.exit(main())
