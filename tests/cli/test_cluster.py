"""--scheduler, on real clusters that listen on loopback only."""

import random
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from upcard import Rules, analyze_shoes
from upcard.cli import cluster as cluster_module
from upcard.cli import main
from upcard.cli.cluster import ClusterError, cluster_executor

_pick = random.Random(6).randint
SHOES = [[_pick(20, 24) for _ in range(13)] for _ in range(1500)]


@pytest.fixture(scope="module")
def distributed():
    return pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client(distributed):
    import dask

    with (
        # By default, Dask tries for 30 seconds to fetch a result from a dead worker.
        dask.config.set({"distributed.comm.timeouts.connect": "3s"}),
        distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=50,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def batch(tmp_path):
    path = tmp_path / "shoes.csv"
    path.write_text("".join(",".join(map(str, counts)) + "\n" for counts in SHOES) + "4,x\n")
    return ["batch", str(path), "--output"]


@pytest.fixture
def failure(batch, tmp_path, capsys):
    def run(address):
        assert main([*batch, str(tmp_path / "edges.csv"), "--scheduler", address]) == 2
        assert not (tmp_path / "edges.csv").exists()
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


@contextmanager
def on_workers(client, change, undo):
    client.run(exec, f"import sys, upcard; {change}", {})
    try:
        yield
    finally:
        client.run(exec, f"import sys; {undo}", {})


def another_version(client):
    return on_workers(
        client,
        "upcard.__version__ = '0.0.0'",
        "import upcard; upcard.__version__ = upcard.VERSION",
    )


@contextmanager
def reporting(client, machine, package, version):
    def answer(report, dask_scheduler=None, dask_worker=None):
        (dask_scheduler or dask_worker).handlers["versions"] = lambda packages=None: report

    run = client.run_on_scheduler if machine == "the scheduler" else client.run
    real = client.get_versions()["client"]
    run(answer, {**real, "packages": {**real["packages"], package: version}})
    try:
        yield
    finally:
        run(answer, real)


def test_the_function_takes_a_dask_executor(client):
    there = analyze_shoes(SHOES[:100], Rules(), executor=client.get_executor())
    assert there.ev.tolist() == analyze_shoes(SHOES[:100], Rules()).ev.tolist()


def test_workers_of_another_version(client, failure):
    with another_version(client):
        assert "runs Upcard 0.0.0" in failure(client.scheduler.address)


def test_a_worker_of_another_version_that_joins_later(client):
    with (
        cluster_executor(client.scheduler.address) as executor,
        another_version(client),
        pytest.raises(ClusterError, match=r"a worker runs Upcard 0\.0\.0"),
    ):
        analyze_shoes(SHOES[:1], Rules(), executor=executor)


@pytest.mark.parametrize("machine", ["the scheduler", "the worker at"])
@pytest.mark.parametrize(
    ("package", "theirs", "named"),
    [("distributed", "2024.1.0", "Dask 2024.1.0"), ("python", "3.9.18.final.0", "Python 3.9")],
)
def test_another_dask_or_python(machine, package, theirs, named, client, distributed, failure):
    ours = distributed.__version__ if package == "distributed" else f"3.{sys.version_info.minor}"
    with reporting(client, machine, package, theirs):
        line = failure(client.scheduler.address)
    assert machine in line
    assert f"runs {named}, but this computer runs {named.split()[0]} {ours}:" in line


def test_another_patch_release_of_python_will_do(client):
    with (
        reporting(client, "the scheduler", "python", f"3.{sys.version_info.minor}.99.final.0"),
        cluster_executor(client.scheduler.address) as executor,
    ):
        assert executor.submit(abs, -2).result(30) == 2


def test_workers_without_upcard(client, failure):
    hide = "sys.modules['hidden'], sys.modules['upcard'] = upcard, None"
    with on_workers(client, hide, "sys.modules['upcard'] = sys.modules.pop('hidden')"):
        assert "lacks Upcard" in failure(client.scheduler.address)


def test_a_worker_killed_in_mid_run_changes_nothing(client, batch, tmp_path):
    import psutil

    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    assert main([*batch, str(here)]) == 0
    processes = client.run(eval, "__import__('os').getpid()", {})
    command = [sys.executable, "-m", "upcard", *batch, there]
    with subprocess.Popen(
        [*command, "--scheduler", client.scheduler.address], stderr=subprocess.PIPE
    ) as run:
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert run.poll() is None
            time.sleep(0.005)
        psutil.Process(processes[busy[0]]).kill()
        assert len(run.communicate()[1].splitlines()) == 1  # the note about the bad row
    assert run.returncode == 0
    assert there.read_bytes() == here.read_bytes()


SCHEDULER = """
import asyncio, distributed

async def serve():
    quiet = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with (
        distributed.Scheduler(port=0, **quiet) as scheduler,
        distributed.Worker(scheduler.address, **quiet),
    ):
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(serve())
"""


def test_a_scheduler_killed_in_mid_run(distributed):
    def run_until_killed(process):
        with cluster_executor(process.stdout.readline().strip()) as executor:
            task = executor.submit(time.sleep, 60)
            process.kill()
            task.result(30)

    command = [sys.executable, "-c", SCHEDULER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            with pytest.raises(ClusterError, match="lost the scheduler"):
                run_until_killed(process)
        finally:
            process.kill()


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "is silent"])
def test_a_scheduler_that_does_not_answer(listens, distributed, failure, monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_ANSWER", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        assert "no Dask scheduler answered" in failure(f"127.0.0.1:{port.getsockname()[1]}")


def test_an_address_that_makes_no_sense(distributed, failure):
    assert "needs an address" in failure(" ")
    assert "cannot use the scheduler" in failure("nonsense://127.0.0.1:1")


@pytest.mark.parametrize(
    ("frozen", "remedy"), [(False, "pip install distributed"), (True, "installed application")]
)
def test_without_distributed(frozen, remedy, failure, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    assert remedy in failure("127.0.0.1:1")
