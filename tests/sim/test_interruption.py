import subprocess
import sys

from tests.conftest import ROOT

SCRIPT = """
import sys
from pathlib import Path
from dse.sim.bus import Bus
from tests.targets.unmodified.firmware import measure, write_space

def interrupt(*_):
    raise KeyboardInterrupt

Bus._on_store = interrupt
source = "FUNCTION void step(void) { ticks++; } int main(void) { step(); }"
try:
    print(measure(write_space(Path(sys.argv[1]), source)).status)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_ctrl_c_inside_a_callback_ends_the_run_and_gives_no_result(tmp_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, "KeyboardInterrupt" in done.stderr) == ("interrupted\n", False)
