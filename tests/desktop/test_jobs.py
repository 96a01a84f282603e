import threading
import time

import pytest
from PySide6.QtCore import QObject, QThread

from upcard.errors import NoValueError
from upcard_desktop.history import UNDO_LIMIT, History
from upcard_desktop.jobs import Job, Stream


@pytest.fixture
def job():
    owner = QObject()
    job = Job(owner)
    yield job
    job.close()


def until_cancelled(started):
    def work(control):
        started.set()
        while True:
            control.report(0.5)
            time.sleep(0.001)

    return work


def test_work_runs_off_the_window_thread(qtbot, job):
    with qtbot.waitSignal(job.finished) as answer:
        job.request(lambda control: threading.get_ident())
    assert answer.args[0] != threading.get_ident()
    assert not job.busy


def test_only_the_latest_of_many_requests_is_answered(qtbot, job):
    answers = []
    job.finished.connect(answers.append)
    for number in range(500):
        job.request(lambda control, number=number: number)
    qtbot.waitUntil(lambda: not job.busy)
    assert answers == [499]


def test_an_answer_already_on_its_way_is_dropped(qtbot, job):
    done = threading.Event()
    job.request(lambda control: done.set())
    assert done.wait(5)
    with qtbot.waitSignal(job.finished) as answer:
        job.request(lambda control: "new")
    assert answer.args == ["new"]


def test_a_new_request_stops_the_running_one_without_a_failure(qtbot, job):
    started = threading.Event()
    job.request(until_cancelled(started))
    assert started.wait(5)
    with qtbot.assertNotEmitted(job.failed), qtbot.waitSignal(job.finished) as answer:
        job.request(lambda control: "new")
    assert answer.args == ["new"]


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (NoValueError("the cards could run out"), "the cards could run out"),
        (KeyError("x"), "the calculation failed (KeyError: 'x')"),
    ],
)
def test_a_failure_arrives_in_words_and_the_job_lives_on(qtbot, job, error, words):
    def fail(control):
        raise error

    with qtbot.waitSignal(job.failed) as failure:
        job.request(fail)
    assert failure.args == [words]
    with qtbot.waitSignal(job.finished):
        job.request(lambda control: 1)


def test_progress_is_reported(qtbot, job):
    with qtbot.waitSignal(job.progressed) as progress:
        job.request(until_cancelled(threading.Event()))
    assert progress.args == [0.5]


def test_a_paused_stream_goes_on_where_it_was(qtbot, job):
    made, seen, gate = [], [], threading.Event()

    def numbers(control):
        for number in range(4):
            if number == 1:
                gate.wait(5)
            made.append(number)
            yield number

    stream = Stream(numbers)
    job.advanced.connect(seen.append)
    with qtbot.waitSignal(job.advanced):
        job.request(stream.run)
    job.cancel()
    gate.set()
    with qtbot.waitSignal(job.finished):
        job.request(lambda control: "after the pause")
    assert made == [0, 1]
    with qtbot.waitSignal(job.finished) as finished:
        job.request(stream.run)
    assert (made, seen, finished.args) == ([0, 1, 2, 3], [0, 1, 2, 3], [3])


def test_a_failed_stream_never_passes_for_finished(qtbot, job):
    def failing(control):
        yield "part"
        raise NoValueError("no more")

    stream = Stream(failing)
    for _ in range(2):
        with qtbot.waitSignal(job.failed) as failed:
            job.request(stream.run)
        assert failed.args == ["no more"]


def test_closing_the_window_in_mid_computation_stops_every_thread(window):
    started = threading.Event()
    job = Job(window.page)
    job.request(until_cancelled(started))
    assert started.wait(5)
    window.close()
    job.request(lambda control: "too late")
    assert not job.busy
    assert not any(thread.isRunning() for thread in window.findChildren(QThread))


def test_history_undoes_and_redoes_named_steps():
    history = History(0)
    history.apply(1, "one")
    history.apply(1, "no change")
    assert history.stack.undoText() == "one"
    history.stack.undo()
    assert history.scenario == 0
    history.stack.redo()
    assert history.scenario == 1


def test_history_forgets_its_oldest_steps():
    history = History(0)
    for number in range(1, UNDO_LIMIT + 11):
        history.apply(number, "step")
    history.stack.setIndex(0)
    assert history.scenario == 10
