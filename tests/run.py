"""Runs the cmocka programs and unittest files named, one to a core, and adds them up."""
import concurrent.futures
import os
import re
import subprocess
import sys
import time

TESTS = os.path.dirname(os.path.abspath(__file__))


def count(pattern, output):
    return sum(int(number) for number in re.findall(pattern, output, re.M))


def run(path):
    """Returns how many cases passed and failed, the seconds taken, and the output."""
    python = path.endswith(".py")
    command = [sys.executable, "-B", "-m", "unittest", "-b", path] if python else [path]
    search_path = os.pathsep.join([os.path.join(TESTS, "support"), os.path.dirname(path)])
    started = time.monotonic()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace",
                          env=dict(os.environ, PYTHONPATH=search_path))
    if python:
        failed = count(r"^FAILED .*failures=(\d+)", done.stdout)
        failed += count(r"^FAILED .*errors=(\d+)", done.stdout)
        passed = max(0, count(r"^Ran (\d+) test", done.stdout) - failed)
    else:
        passed = count(r"^\[  PASSED  \] (\d+) test", done.stdout)
        failed = count(r"^ (\d+) FAILED TEST", done.stdout)
    if done.returncode != 0 or passed == 0:
        failed = max(failed, 1)
    return passed, failed, time.monotonic() - started, done.stdout


def main(paths):
    total_passed = total_failed = 0
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for path, (passed, failed, seconds, output) in zip(paths, pool.map(run, paths)):
            if failed:
                print(re.sub(r"(?m)^\[ +(RUN|OK) +\].*\n", "", output))
            verdict = "FAIL" if failed else "ok"
            print(f"{verdict:4} {path} ({passed + failed} cases, {seconds:.1f} s)", flush=True)
            total_passed += passed
            total_failed += failed
    print(f"{total_passed} passed, {total_failed} failed")
    return 1 if total_failed or not total_passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
