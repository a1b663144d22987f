"""python -m tests.benchmarks [PART...]: each part in a process of its own."""

import os
import subprocess
import sys

SPEED = "starting reading fitting whole_job features supervised analyses window frames plots exports".split()
ACCURACY = "false_alarms verdicts".split()  # run only when named


def main():
    if unknown := set(sys.argv[1:]) - {*SPEED, *ACCURACY}:
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(SPEED + ACCURACY)}.")
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    for part in sys.argv[1:] or SPEED:
        print(f"## {part}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"tests.benchmarks.{part}"], env=environment, check=True)


main()
