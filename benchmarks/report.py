"""How long a report of 5,000 candidates takes to open. The figures in it are invented; only their number matters."""

import statistics
import tempfile
import time
from pathlib import Path

from dse.report.page import write_report
from tests.report.invented import large_study
from tools.screenshot import chromium, show

CANDIDATES = 5000
TARGET_SECONDS = 3.0
OPENINGS = 3
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def main() -> None:
    study = large_study(CANDIDATES)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        report, start = Path(scratch, "report.html"), time.process_time()
        write_report(study, study.rank(), report)
        print(f"writing: {time.process_time() - start:.2f} s of CPU, {report.stat().st_size / 1e6:.1f} MB")
        seconds, busy = [], []
        for _ in range(OPENINGS):
            # Each page has a context of its own, so nothing is cached.
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable")
            start = time.perf_counter()
            show(page, report)
            page.evaluate(_PAINTED)
            seconds.append(time.perf_counter() - start)
            counters = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
            busy.append(counters["ThreadTime"])
            page.close()
    print(
        f"opening {CANDIDATES:,} candidates, until the front is painted: {statistics.median(seconds):.2f} s "
        f"(target: under {TARGET_SECONDS:g} s); {statistics.median(busy):.2f} s of CPU in the page's thread; "
        f"median of {OPENINGS}"
    )


if __name__ == "__main__":
    main()
