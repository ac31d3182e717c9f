import threading

import shiboken6

from app.widgets.worker import Worker


def test_work_runs_elsewhere_and_is_answered_here(qtbot):
    worker, threads = Worker(), []
    with qtbot.waitSignal(worker.idle):
        worker.submit(threading.get_ident, lambda ran: threads.extend([ran, threading.get_ident()]))
        assert worker.busy
    assert not worker.busy
    assert threads[0] != threads[1] == threading.get_ident()


def test_the_latest_request_wins(qtbot):
    worker, gate, ran, answers = Worker(), threading.Event(), [], []
    with qtbot.waitSignal(worker.idle):
        worker.submit(gate.wait, answers.append)
        worker.submit(lambda: ran.append("second"), answers.append)
        worker.submit(lambda: "third", answers.append)
        gate.set()
    assert (ran, answers) == ([], ["third"])


def test_an_error_is_handed_over_or_reported(qtbot):
    worker, errors = Worker(), []
    with qtbot.waitSignal(worker.idle):
        worker.submit(lambda: 1 / 0, errors.append, errors.append)
    assert [type(error) for error in errors] == [ZeroDivisionError]
    with qtbot.captureExceptions() as reported, qtbot.waitSignal(worker.idle):
        worker.submit(lambda: 1 / 0, errors.append)
    assert [kind for kind, _, _ in reported] == [ZeroDivisionError]


def test_nothing_is_answered_after_shutdown_or_deletion(qapp):
    stopped, deleted, gate, answers = Worker(), Worker(), threading.Event(), []
    stopped.submit(lambda: 1, answers.append)
    deleted.submit(gate.wait, answers.append)
    shiboken6.delete(deleted)
    gate.set()
    stopped.shut_down()
    deleted._thread.join()
    qapp.processEvents()
    assert (answers, stopped.busy) == ([], False)
