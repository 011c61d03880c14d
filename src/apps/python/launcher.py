#!python
"""The `gridpath` command of a wheel. It starts the program, which lies beside its libraries."""

import importlib.util
import os
import signal
import sys

# Importing the package would also import NumPy, which takes longer than most commands.
package = importlib.util.find_spec("gridpath")
if package is None or package.origin is None:
    sys.exit("gridpath: error: Python cannot find the gridpath package; install it again")

# Python ignores these signals, and the program would inherit that.
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
program = os.path.join(os.path.dirname(package.origin), "gridpath")
os.execv(program, [program, *sys.argv[1:]])
