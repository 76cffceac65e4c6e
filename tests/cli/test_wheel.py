import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_installed_wheel_runs_outside_the_checkout_with_no_compiler_on_path(tmp_path):
    site = tmp_path / "site packages"
    install = ["install", "-q", "--no-deps", "--no-build-isolation", "--no-index", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    environment = os.environ | {"PYTHONPATH": str(site), "PATH": str(tmp_path)}

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert python("-c", "from dse.paths import shipped_dir; print(shipped_dir())").startswith(str(site.resolve()))
    front = json.loads(python("-m", "dse", "search", "--set", "parameter_set=512", "--trials", "2", "--json"))
    assert {(point["status"], point["toolchain"].split()[0]) for point in front} == {("ok", "zig")}
    assert (tmp_path / "studies" / "mlkem-sim" / "report.html").exists()
