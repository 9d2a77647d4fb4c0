"""What a student's code can reach. Every file, socket and process here is the test's own."""

import os
import secrets
import socket
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

import nbhelpers
from nbteach.grading import limits
from nbteach.grading.code_cells import Cell
from nbteach.grading.running import Runner, landlock, launch, runner, sandbox
from nbteach.grading.running.launch import DidNotStart
from nbteach.grading.running.process import fresh_process

# Asked of the kernel alone, so that a fault of ours fails these tests, and does not skip them.
pytestmark = pytest.mark.skipif(bool(sandbox.why_unavailable()), reason="there is no Landlock")
REFUSED = "gave PermissionError"


def errors_of(sandboxed, *sources):
    cells = [Cell(source) for source in sources]
    outcomes = sandboxed.run(cells, {}, {})
    return [" ".join(problem.what for problem in outcomes[cell].problems) for cell in cells]


@pytest.fixture(scope="module")
def sandboxed():
    ours = Runner()
    assert ours.why_no_sandbox() == ""
    return ours


@pytest.fixture(params=[None, 1, 4], ids=["this kernel", "Linux 5.15", "Linux 6.8"])
def run(request, sandboxed):
    """Runs code as a student's, and gives its error or "". It can act as on an older kernel."""
    if request.param is None:
        return lambda code: errors_of(sandboxed, code)[0]
    if landlock.version() < request.param:
        pytest.skip("this kernel is older")

    def run_as_then(code):
        shut_in = f"""\
from pathlib import Path
from nbteach.grading.running import landlock, sandbox
landlock.version = lambda: {request.param}
sandbox.shut_in({sandboxed._rules!r}, Path.cwd())"""
        cells = [Cell(shut_in), Cell(code)]
        first, second = sandboxed._run(cells, {}, {}, None).values()
        assert not first.problems
        return " ".join(problem.what for problem in second.problems)

    return run_as_then


def test_no_network(run):
    addresses = [
        (socket.AF_INET, ("127.0.0.1", 0)),
        (socket.AF_UNIX, f"\0nbhelpers-{secrets.token_hex(8)}"),
    ]
    for family, address in addresses:
        for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
            with socket.socket(family, kind) as server:
                server.bind(address)
                if kind == socket.SOCK_STREAM:
                    server.listen()
                code = f"import socket\nwith socket.socket({int(family)}, {int(kind)}) as s: "
                code += f"s.connect({server.getsockname()!r})"
                exec(code)
                assert run(code).startswith(REFUSED)
    assert run("import socket; socket.socketpair(type=socket.SOCK_DGRAM)").startswith(REFUSED)


def test_no_file_of_the_instructors_can_be_read(run, tmp_path):
    (tmp_path / "key.json").write_bytes(b"secret")
    ours = [tmp_path / "key.json", Path(__file__), f"/proc/{os.getpid()}/cmdline"]
    for code in [*(f"open({str(path)!r}).close()" for path in ours), f"os.listdir('{tmp_path}')"]:
        exec(code)
        assert run(f"import os; {code}").startswith(REFUSED)


def test_no_file_of_the_instructors_can_be_changed(run, tmp_path):
    path = tmp_path / "marking.csv"
    path.write_bytes(b"marks")
    before = path.stat()
    refused = ["open(p, 'a')", "os.remove(p)", "os.rename(p, 'a')", "os.link(p, 'a')"]
    refused += ["os.truncate(p, 0)", "os.open(p, os.O_TRUNC)", "os.mkdir(p + '.new')"]
    for code in refused:
        assert run(f"import os; p = {str(path)!r}; {code}").startswith(("gave OSError", REFUSED))
    run(f"import os; os.chmod({str(path)!r}, 0); os.utime({str(path)!r}, (0, 0))")
    assert path.stat() == before and list(tmp_path.iterdir()) == [path]
    # Opening to append changes nothing, even if it were allowed.
    assert run(f"open({nbhelpers.__file__!r}, 'a')").startswith(REFUSED)


def test_no_other_process_can_be_touched(run):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert run(f"import os; os.kill({other.pid}, 9)")
        assert run(f"from resource import *; prlimit({other.pid}, RLIMIT_CPU, (1, 1))")
        assert other.poll() is None


def test_a_run_can_end_its_own_processes(run):
    work = """\
import multiprocessing, subprocess, time
with multiprocessing.Pool(1) as pool:
    pool.apply_async(time.sleep, [600])
child = subprocess.Popen(["sleep", "600"])
child.kill()
assert child.wait() == -9"""
    assert run(work) == ""


def test_ordinary_work_is_not_hindered(run):
    work = """\
import multiprocessing, shutil, subprocess, sys, tempfile
import matplotlib.pyplot as plt, pandas as pd
from joblib import Parallel, cpu_count, delayed
plt.plot([1]); plt.title("$x$"); plt.savefig("a.png"); shutil.copy2("a.png", tempfile.mkdtemp())
pd.DataFrame([1]).to_excel("a.xlsx"); pd.Timestamp.now("Europe/Paris")
assert Parallel(-1)([delayed(abs)(-1)] * 2) == [1, 1] and cpu_count()
with multiprocessing.Pool(2) as pool:
    assert pool.map(abs, [-1]) == [1]
subprocess.run([sys.executable, "-c", "import json"], check=True)"""
    assert run(work) == ""


def test_it_has_no_rights_and_nothing_of_the_servers(sandboxed):
    rights = """\
import os
status = dict(line.split(":\\t", 1) for line in open("/proc/self/status") if ":\\t" in line)
assert [int(status[name], 16) for name in ("CapPrm", "CapEff", "NoNewPrivs")] == [0, 0, 1]
paths = [f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd")]
held = [os.readlink(path) for path in paths if os.path.lexists(path)]
held = [what for what in held if what != "/dev/null" and not what.endswith(".ttf")]
assert len(held) == 1 and held[0].endswith("reports.jsonl"), held"""
    assert errors_of(sandboxed, rights) == [""]


def test_memory_that_the_limit_would_not_see_is_refused(sandboxed):
    # Through the C library, because conda's Python has no os.memfd_create.
    hoard = """\
import ctypes
if ctypes.CDLL(None, use_errno=True).memfd_create(b"hoard", 0) < 0:
    raise OSError(ctypes.get_errno(), "refused")"""
    cell = Cell(hoard)
    assert sandboxed.run([cell], {}, {})[cell].problems[0].status == "out of memory"


def started(sandboxed, code):
    steps = [{"code": each, "cell_id": None} for each in (code, "import time; time.sleep(600)")]
    job = {"steps": steps, "probes": {}, "rules": sandboxed._rules}
    return fresh_process(job, {}, limits.MEMORY_BYTES, threading.Event())


def test_two_students_at_once_do_not_meet(sandboxed):
    with started(sandboxed, "open('ann', 'w').close()") as ann:
        ann.next_report(60)
        file, pid = ann._scratch / "ann", ann._process.pid
        assert file.exists()
        tries = [f"open('{file}')", f"open('/proc/{pid}/mem')", f"import os; os.kill({pid}, 9)"]
        assert all(errors_of(sandboxed, *tries, "import os; os.listdir('/dev/shm')"))


SLEEPER = "import subprocess; subprocess.run('sleep 600 &', shell=True, start_new_session=True)"


@pytest.mark.parametrize("grading_is_killed", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_nothing_outlives_its_run(sandboxed, grading_is_killed):
    with started(sandboxed, SLEEPER) as student:
        student.next_report(60)
        family = launch.family_of(student._process)
        assert len(family) == 2
        if grading_is_killed:
            launch.server().process.stdin.close()
            launch.server().process.wait()
    _, left = psutil.wait_procs(family, timeout=1)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


SEARCH = """\
import re
def holds(pattern):
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
        for span, rights, *_ in [line.split() for line in maps]:
            start, end = (int(address, 16) for address in span.split("-"))
            for at in range(start, end, 2**22) if rights.startswith("rw") else []:
                memory.seek(at)
                if re.search(pattern, memory.read(min(end - at, 2**22 + 99))):
                    return True
"""


@pytest.mark.slow
def test_nothing_of_the_instructors_or_anothers_is_in_its_memory(sandboxed, monkeypatch):
    def search_for(word):
        return f"assert not holds(b'{word[:-1]}[{word[-1]}]')"  # which does not hold the word

    in_key, in_environment, anothers = words = [secrets.token_hex(12) for _ in range(3)]
    monkeypatch.setenv("TOKEN", in_environment)
    launch.server.cache_clear()  # so that the server starts with all three here
    found = errors_of(sandboxed, f"{SEARCH}kept = {anothers!r}", search_for(anothers))
    assert found == ["", "gave AssertionError"]
    assert not any(errors_of(sandboxed, SEARCH, *map(search_for, words)))


def test_secrets_stay_hidden_when_python_lies_in_the_home_folder_or_around_the_key(
    sandboxed, tmp_path, monkeypatch
):
    home = tmp_path / "home"
    packages = home / "lib" / "site-packages"  # as after `python -m venv ~`
    shown = [packages / "module.py"]
    private = [home / "week3", packages / "week4", packages / "class.zip", packages / "grades"]
    hidden = [home / ".netrc", home / "week3/key.json", packages / "week4/key.json", private[2]]
    for path in shown + hidden:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"text")
    (home / "stray.dist-info").mkdir()
    (packages / "link").symlink_to(private[1])
    private[1] = packages / "link"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setattr(sys, "prefix", str(home))
    monkeypatch.setattr(sys, "path", [*sys.path, str(home), str(packages)])

    ours = Runner(private)
    assert ours.why_no_sandbox() == ""
    hidden.append(packages / "grades/gradebook.csv")
    hidden[-1].parent.mkdir()
    hidden[-1].write_bytes(b"text")  # written once the sandbox is up
    errors = errors_of(ours, *(f"open({str(path)!r}).close()" for path in shown + hidden))
    assert [error.startswith(REFUSED) for error in errors] == [False] + [True] * len(hidden)


def test_the_probe_notices_a_sandbox_that_does_not_confine(monkeypatch):
    monkeypatch.setattr(runner, "reading_rules", lambda private: None)
    leaky = Runner()
    assert "let code read a file" in leaky.why_no_sandbox() and not leaky.may_run()


def test_a_copy_that_cannot_shut_itself_in_runs_nothing(sandboxed, tmp_path, monkeypatch):
    monkeypatch.setattr(sandboxed, "_rules", {str(tmp_path / "gone"): landlock.READ_FILE})
    monkeypatch.setattr(sandboxed, "trust", True)  # which is only for a machine with no sandbox
    with pytest.raises(DidNotStart, match="FileNotFoundError"):
        errors_of(sandboxed, f"open('{tmp_path}/ran', 'w')")
    assert not any(tmp_path.iterdir())


def test_a_kernel_with_no_landlock_starts_no_process(monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setattr(launch, "server", None)
    assert "no Landlock" in Runner().why_no_sandbox()
