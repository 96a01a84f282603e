import threading
import time

import pytest
from PySide6.QtWidgets import QWidget

from upcard.errors import NoValueError
from upcard_desktop.asking import Answer
from upcard_desktop.jobs import Job


@pytest.fixture
def page(qapp):
    page = QWidget()
    yield page
    page.close()
    for job in page.findChildren(Job):
        job.close()


def halve(number, control):
    if number % 2:
        raise NoValueError("it is odd")
    return number // 2


def test_it_greys_then_shows_only_the_latest_value_or_error(qtbot, page):
    answer, drawn = Answer(halve, page), []
    answer.draw_with(drawn.append, drawn.append, lambda: drawn.append("grey"))
    for questions in ((2, 0), (0,), (3,), (None,)):
        for question in questions:
            answer.ask(question)
        qtbot.waitUntil(lambda: not answer.pending)
    assert drawn == ["grey", "grey", 0, "grey", "it is odd"]
    assert (answer.value, answer.error) == (None, "")


def test_work_waits_for_its_view_and_for_all_that_comes_before_it(qtbot, page):
    done = []
    first = Answer(lambda name, _: done.append(name), page, view=page)
    unasked = Answer(halve, page, after=first)
    last = Answer(lambda name, _: done.append(name), page, after=unasked)
    first.ask("first")
    last.ask("last")
    assert not any(job.busy for job in page.findChildren(Job))
    page.show()
    qtbot.waitUntil(lambda: not last.pending)
    assert done == ["first", "last"]


def test_a_quick_answer_stands_while_a_better_one_is_stopped_and_resumed(qtbot, page):
    enough, ended = threading.Event(), threading.Event()

    def work(question, control):
        yield "quick"
        try:
            while not enough.is_set():
                control.report(0.5)
                time.sleep(0.001)
        finally:
            ended.set()
        yield "better"

    answer = Answer(work, page)
    with qtbot.waitSignal(answer.progressed):
        answer.ask("any")
    assert (answer.value, answer.pending) == ("quick", True)
    answer.stop()
    assert ended.wait(5)
    assert (answer.value, answer.pending, answer.stopped) == ("quick", False, True)
    enough.set()
    answer.resume()
    qtbot.waitUntil(lambda: not answer.pending)
    assert (answer.value, answer.stopped) == ("better", False)
