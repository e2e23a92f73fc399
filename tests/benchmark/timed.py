"""Runs a command, and prints its wall time, peak memory in MB and CPU time.

A child's peak starts at the size of its parent, so this small process starts it, and not the benchmark's own.
"""

import os
import subprocess
import sys
import time

start = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - start, megabytes, usage.ru_utime + usage.ru_stime)
sys.exit(bool(status))
