import threading
import time

import pytest

from numnlg.errors import InputError, UnavailableError
from numnlg.metrics import Metric, ScoreSpec, installed_metrics
from numnlg.outputs import align_outputs
from numnlg.runtime import progress
from numnlg.store import open_store
from numnlg.systems import SystemInfo, find_system, list_systems, remove, submit
from numnlg.systems import queue as queue_module
from numnlg.systems.inbox import Inbox, Receipt
from numnlg.systems.queue import Activity, ScoringQueue, pending_metrics


class Heavy(Metric):
    """Stands in for a metric that needs a model. It runs until it is let go."""

    name = "heavy"
    scores = (ScoreSpec("heavy", "Heavy", "A stand-in."),)
    slow = True

    def __init__(self):
        self.started, self.go = threading.Event(), threading.Event()
        self.runs = self.running = self.most_at_once = 0
        self.error = None

    def statistics(self, outputs, examples):
        self.runs += 1
        self.running += 1
        self.most_at_once = max(self.most_at_once, self.running)
        try:
            progress.report("Weighing", 1, 4)
            self.started.set()
            while not self.go.wait(0.01):
                progress.report("Weighing", 1, 4)
            if self.error:
                raise self.error
            return [{"heavy": 7.0} for _ in outputs]
        finally:
            self.running -= 1


@pytest.fixture
def heavy():
    """The stand-in and `length` are the only metrics, which keeps these tests quick."""
    metrics = installed_metrics()
    length = metrics["length"]
    metrics.clear()
    metrics.update(length=length, heavy=Heavy())
    yield metrics["heavy"]
    installed_metrics.cache_clear()


@pytest.fixture
def new_queue(heavy):
    made = []
    yield lambda: made.append(ScoringQueue()) or made[-1]
    for each in made:
        each.stop(wait=True)


@pytest.fixture
def hand_in(sample, outputs):
    def accept(queue, name="mine", texts=outputs, **options):
        return queue.accept(align_outputs(texts, sample), sample, SystemInfo(name=name), **options)

    return accept


def receipt_of(queue, ticket):
    deadline = time.monotonic() + 60
    while isinstance(state := queue.state_of(ticket), Activity) and time.monotonic() < deadline:
        time.sleep(0.01)
    return state


def stopped(queue):
    queue.stop(wait=True)
    return queue


def test_quick_scores_are_on_the_board_while_the_heavy_one_runs(new_queue, hand_in, heavy, sample):
    queue = new_queue()
    assert receipt_of(queue, hand_in(queue)) == Receipt(label="mine", status="new", version=1)
    assert heavy.started.wait(60)
    system = find_system("mine", sample.id)
    assert system.scores["length"] > 0
    assert pending_metrics(system) == ["heavy"]
    assert queue.activity_of(system) == Activity("Weighing", 0.25)
    heavy.go.set()
    queue.wait()
    assert find_system("mine", sample.id).scores["heavy"] == 7


def test_one_heavy_job_runs_at_a_time_even_with_two_apps_and_holds_up_no_submission(new_queue, hand_in, heavy, sample):
    first, second = new_queue(), new_queue()
    hand_in(first, "a")
    assert heavy.started.wait(60)
    assert receipt_of(first, hand_in(first, "b")).status == "new"
    assert receipt_of(second, hand_in(second, "c")).status == "new"
    second.resume()
    time.sleep(0.3)
    heavy.go.set()
    first.wait(), second.wait()
    assert [each.scores["heavy"] for each in list_systems(sample.id)] == [7, 7, 7]
    assert (heavy.most_at_once, heavy.runs) == (1, 3)


def test_a_restart_scores_what_was_accepted_but_not_begun(new_queue, hand_in, heavy, sample):
    ticket = hand_in(stopped(new_queue()))
    assert list_systems(sample.id) == []
    heavy.go.set()
    restarted = new_queue()
    assert restarted.state_of(ticket) == Activity()
    restarted.resume()
    restarted.wait()
    assert restarted.state_of(ticket).status == "new"
    assert find_system("mine", sample.id).scores["heavy"] == 7
    assert Inbox().waiting() == []


def test_a_restart_takes_up_a_metric_that_was_cut_short(new_queue, hand_in, heavy, sample):
    hand_in(queue := new_queue())
    assert heavy.started.wait(60)
    stopped(queue)
    assert pending_metrics(find_system("mine", sample.id)) == ["heavy"]
    heavy.go.set()
    (restarted := new_queue()).resume()
    restarted.wait()
    assert find_system("mine", sample.id).scores["heavy"] == 7


def test_a_restart_leaves_alone_metrics_that_nobody_asked_for(new_queue, heavy, sample, outputs):
    submit(outputs, sample, "mine", metrics=["length"])
    heavy.go.set()
    (queue := new_queue()).resume()
    queue.wait()
    assert heavy.runs == 0


def test_a_removed_system_is_not_scored_further(new_queue, hand_in, heavy, sample):
    hand_in(queue := new_queue(), "a")
    receipt_of(queue, hand_in(queue, "b"))
    remove(find_system("b", sample.id))
    heavy.go.set()
    queue.wait()
    assert heavy.runs == 1


def test_a_failure_is_told_and_the_queue_goes_on(new_queue, hand_in, heavy, sample, caplog):
    heavy.go.set()
    heavy.error = MemoryError("too large")
    hand_in(queue := new_queue(), "a")
    queue.wait()
    assert queue.activity_of(find_system("a", sample.id)).failure == "MemoryError: too large"
    assert "too large" in caplog.text
    heavy.error = UnavailableError("No model.")
    hand_in(queue, "b")
    queue.wait()
    assert find_system("b", sample.id).missing["heavy"].reason == "No model."


def test_a_double_click_is_one_submission_and_a_waiting_name_is_taken(new_queue, hand_in, sample):
    queue = stopped(new_queue())
    assert hand_in(queue) == hand_in(queue)
    with pytest.raises(InputError, match="is being scored"):
        hand_in(queue, texts=sample.references)
    assert len(Inbox().waiting()) == 1


def test_a_failed_submission_blocks_no_mended_one_and_never_replaces_it(new_queue, hand_in, heavy, sample, monkeypatch):
    heavy.go.set()
    queue = new_queue()
    with monkeypatch.context() as patch:
        patch.setattr(queue_module, "submit_runs", lambda *_, **__: 1 / 0)
        failed = hand_in(queue)
        queue.wait()
    assert queue.state_of(failed).failure
    assert receipt_of(queue, hand_in(queue, texts=sample.references)).status == "new"
    queue.resume()
    queue.wait()
    assert (queue.state_of(failed).status, find_system("mine", sample.id).version) == ("refused", 1)


def test_other_outputs_under_a_stored_name_must_be_a_new_version(new_queue, hand_in, sample, outputs):
    submit(outputs, sample, "mine", metrics=["length"])
    queue = new_queue()
    assert receipt_of(queue, hand_in(queue)).status == "unchanged"
    with pytest.raises(InputError, match="with other outputs"):
        hand_in(queue, texts=sample.references)
    assert receipt_of(queue, hand_in(queue, texts=sample.references, new_version=True)).status == "new version"


def test_a_baseline_cannot_be_replaced(new_queue, hand_in, sample, outputs):
    submit(outputs, sample, SystemInfo(name="template", kind="baseline"), metrics=["length"])
    with pytest.raises(InputError, match="name of a baseline"):
        hand_in(new_queue(), "template", new_version=True)


def test_a_baseline_that_came_while_a_submission_waited_is_not_replaced(new_queue, hand_in, sample):
    submit(sample.references, sample, "template", metrics=["length"])
    ticket = hand_in(stopped(new_queue()), "template", new_version=True)
    submit(
        sample.references, sample, SystemInfo(name="template", kind="baseline"), metrics=["length"], new_version=True
    )
    (queue := new_queue()).resume()
    assert "name of a baseline" in receipt_of(queue, ticket).reason


def test_what_scoring_would_refuse_is_refused_at_once(new_queue, sample, outputs):
    submit(outputs, sample, "mine", metrics=["length"])
    with pytest.raises(InputError, match="other training splits"):
        new_queue().accept(align_outputs(outputs, sample), sample, SystemInfo(name="mine", trained_on=("val",)))


def test_outputs_are_kept_if_the_name_was_taken_while_they_waited(new_queue, hand_in, sample, outputs, home):
    ticket = hand_in(stopped(new_queue()))
    submit(sample.references, sample, "mine", metrics=["length"])
    (queue := new_queue()).resume()
    assert receipt_of(queue, ticket).status == "refused"
    assert outputs[0] in (home / "inbox" / f"{ticket}.refused.json").read_text()


def test_a_damaged_job_is_named_and_holds_up_no_other(new_queue, hand_in, heavy, home):
    ticket = hand_in(stopped(new_queue()))
    (home / "inbox" / f"{ticket}.job.json").write_text("{")
    (queue := new_queue()).resume()
    assert receipt_of(queue, hand_in(queue, "other")).status == "new"
    assert f"{ticket}.job.json is damaged" in queue.state_of(ticket).failure


def test_a_ticket_names_no_file_outside_the_inbox(new_queue, home):
    (home / "inbox").mkdir()
    (home / "secret.receipt.json").write_text(Receipt(label="x", status="new").model_dump_json())
    assert new_queue().state_of("../secret") is None


def test_cleaning_is_recorded(new_queue, sample, outputs):
    cleaned = align_outputs([f"<think>Hm.</think>{each}" for each in outputs], sample, clean=True)
    queue = new_queue()
    receipt_of(queue, queue.accept(cleaned, sample, SystemInfo(name="chat")))
    assert find_system("chat", sample.id).info.cleaned


def test_a_new_version_keeps_the_description_of_one_that_was_still_waiting(new_queue, hand_in, sample):
    first = SystemInfo(name="mine", authors="Ann", trained_on=("test",))
    stopped(waiting := new_queue()).accept(align_outputs(sample.references, sample), sample, first)
    ticket = hand_in(waiting, new_version=True)
    (queue := new_queue()).resume()
    assert receipt_of(queue, ticket).status == "new version"
    assert queue.system_of(ticket).info == first


def test_a_new_version_of_a_mistyped_name_is_refused_at_once(new_queue, hand_in, sample, outputs):
    submit(outputs, sample, "mine", metrics=["length"])
    with pytest.raises(InputError, match="Did you mean 'mine'"):
        hand_in(new_queue(), "mnie", new_version=True)
    assert Inbox().waiting() == []


@pytest.mark.parametrize("as_released", [False, True])
def test_a_ticket_gives_its_own_submission_after_the_name_has_passed_on(new_queue, hand_in, sample, home, as_released):
    queue, tickets = new_queue(), []
    for _ in range(2):
        receipt_of(queue, ticket := hand_in(queue))
        tickets.append(ticket)
    remove(find_system("mine", sample.id))
    tickets.append(hand_in(queue, texts=sample.references))
    assert [receipt_of(queue, ticket).status for ticket in tickets] == ["new", "unchanged", "new"]
    if as_released:
        with open_store() as store:
            store.query("DELETE FROM tickets")
        for path in home.glob("inbox/*.receipt.json"):
            path.write_text(Receipt.model_validate_json(path.read_text()).model_dump_json(exclude={"version"}))
    assert [(each.version, each.removed) for each in map(queue.system_of, tickets)] == [
        (1, True),
        (1, True),
        (2, False),
    ]
    assert queue.system_of("0" * 24) is None


@pytest.mark.parametrize("removed_meanwhile", [False, True])
def test_a_kill_between_storing_and_the_receipt_changes_nothing(
    new_queue, hand_in, heavy, sample, monkeypatch, removed_meanwhile
):
    heavy.go.set()
    with monkeypatch.context() as patch:
        patch.setattr(Inbox, "close", lambda *_: 1 / 0)
        ticket = hand_in(queue := new_queue())
        queue.wait()
    if removed_meanwhile:
        remove(find_system("mine", sample.id))
    (restarted := new_queue()).resume()
    assert receipt_of(restarted, ticket) == Receipt(label="mine", status="new", version=1)
    assert len(list_systems(sample.id)) == (not removed_meanwhile)
