import pytest

import numnlg
from numnlg import InputError, SystemInfo, UnavailableError, systems
from numnlg.accuracy import Finding
from numnlg.metrics.accuracy import Accuracy
from numnlg.metrics.bleu import Bleu
from numnlg.metrics.rouge import RougeL
from numnlg.store import open_store, results
from numnlg.store.findings import load_findings, save_findings
from numnlg.systems import submitting


@pytest.fixture
def submit(sample, outputs):
    def run(texts=outputs, info="mine", metrics=("rouge-l",), **options):
        return numnlg.submit(texts, sample, info, metrics=metrics, **options)

    return run


def labels(sample):
    return [system.label for system in systems.list_systems(sample.id)]


def test_what_is_stored_is_what_was_scored(submit, sample, outputs):
    info = SystemInfo(name='it\'s; "ours" --', authors="Équipe 1", link="https://example.org/a", prompt="a\nb")
    submit(info=info, metrics=["bleu", "parent"])
    system = systems.find_system(info.name, sample.id)
    scored = numnlg.score(outputs, sample, ["bleu", "parent"])
    assert (system.info, system.estimates, system.signatures) == (info, scored.estimates, scored.signatures)
    assert systems.evaluation_of(system).per_example() == scored.per_example()
    assert systems.outputs_of(system) == dict(zip(sample.ids, outputs, strict=True))


def test_the_same_outputs_again_change_nothing_and_are_not_scored(submit, sample, outputs, monkeypatch):
    first = submit()
    monkeypatch.setattr(RougeL, "statistics", None)
    again = submit(dict(reversed(list(zip(sample.ids, outputs, strict=True)))), SystemInfo(name="mine", authors="x"))
    assert (first.status, again.status, again.system) == ("new", "unchanged", first.system)


def test_the_same_outputs_can_gain_a_metric(submit):
    submit()
    system = submit(metrics=["bleu"]).system
    assert (system.version, list(system.signatures)) == (1, ["bleu", "rouge-l", "length"])


def test_other_outputs_need_a_new_version_and_the_old_one_is_kept(submit, sample, outputs):
    submit()
    with pytest.raises(InputError, match="new_version=True"):
        submit(sample.references)
    assert submit(sample.references, new_version=True).status == "new version"
    assert labels(sample) == ["mine"]
    assert systems.find_system("mine", sample.id).scores["rouge-l"] == 100
    assert list(systems.outputs_of(systems.find_system("mine", sample.id, version=1)).values()) == outputs


def test_a_new_description_is_a_new_version_with_the_same_scores(submit):
    first = submit().system
    second = submit(info=SystemInfo(name="mine", model="m"), new_version=True).system
    assert (second.version, second.info.model, second.estimates) == (2, "m", first.estimates)


def test_a_new_version_keeps_the_fields_that_are_not_given(cli, submit, sample, tmp_path, loosely):
    first = SystemInfo(name="mine", authors="Ann", link="https://example.org", description="Big.", trained_on=("test",))
    submit(info=first)
    assert submit(new_version=True).status == "unchanged"
    (file := tmp_path / "outputs.txt").write_text("\n".join(loosely(sample.references)), encoding="utf-8")
    command = ("submit", file, "--name", "mine", "--dataset", "sample", "--metrics", "rouge-l", "--new-version")
    assert "authors, link, trained_on" in cli(*command, "--description", "Bigger.").err
    [entry] = numnlg.leaderboard("sample", sort="rouge-l").entries
    assert (entry.rank, entry.system.info) == (None, first.model_copy(update={"description": "Bigger."}))
    cli(*command, "--trained-on", "", "--link", "")
    [entry] = numnlg.leaderboard("sample", sort="rouge-l").entries
    assert (entry.rank, entry.system.info) == (1, SystemInfo(name="mine", authors="Ann", description="Bigger."))


def test_a_new_version_needs_a_system_on_the_board(submit, sample):
    system = submit().system
    with pytest.raises(InputError, match=r"no new version. Did you mean 'mine'.*leave out `new_version=True`"):
        submit(info="mnie", new_version=True)
    systems.remove(system)
    with pytest.raises(InputError, match="no new version"):
        submit(new_version=True)
    assert labels(sample) == []


@pytest.mark.parametrize(
    "name", ["My Model", "my  model", "my\xa0model", "my model\u200d", "ｍy model", "my m\u043edel"]
)
def test_a_name_that_reads_like_another_is_refused(submit, name):
    submit(info="my model")
    with pytest.raises(InputError, match="reads like 'my model'"):
        submit(info=name)


@pytest.mark.parametrize("name", ["a\u202eb", "a\u200bb", "a\xadb", "\u3164"])
def test_a_name_with_invisible_characters_is_refused(submit, name):
    with pytest.raises(InputError, match=r"invisible character U\+"):
        submit(info=SystemInfo(name=name))


def test_names_in_any_script_are_taken(submit, sample):
    names = ["net-a", "net-α", "نیم\u200cفاصله", "👩\u200d🔬", "модель"]
    assert [submit(info=name).system.label for name in names] == names


def test_a_name_taken_while_scoring_is_refused(submit, sample, monkeypatch):
    evaluate = submitting.evaluate_runs

    def overtaken(*arguments):
        monkeypatch.setattr(submitting, "evaluate_runs", evaluate)
        submit(sample.references)
        return evaluate(*arguments)

    monkeypatch.setattr(submitting, "evaluate_runs", overtaken)
    with pytest.raises(InputError, match="already on"):
        submit()
    assert systems.find_system("mine", sample.id).scores["rouge-l"] == 100


@pytest.mark.parametrize("place", [(RougeL, "statistics"), (results, "now")], ids=["scoring", "storing"])
def test_an_interrupted_submission_stores_nothing(submit, sample, monkeypatch, place):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(*place, interrupt)
    with pytest.raises(KeyboardInterrupt):
        submit()
    assert systems.versions_of(SystemInfo(name="mine"), sample.id) == []


def test_a_metric_that_cannot_run_is_not_computed_until_rescored(submit, monkeypatch):
    def unavailable(*arguments):
        raise UnavailableError("Install it.\nIt belongs in /srv/private.")

    with monkeypatch.context() as patch:
        patch.setattr(Bleu, "statistics", unavailable)
        system = submit(metrics=["bleu"]).system
    assert "bleu" not in system.scores
    assert (system.missing["bleu"].state, system.missing["bleu"].reason) == ("not computed", "Install it.")
    assert systems.rescore(system, ["bleu"]).scores["bleu"] > 0


def test_slow_metrics_can_wait(submit, monkeypatch):
    monkeypatch.setattr(Bleu, "slow", True)
    system = submit(metrics=["bleu", "rouge-l"], defer_slow=True).system
    assert system.missing["bleu"].state == "pending" and "rouge-l" in system.scores
    assert "bleu" not in systems.rescore(system, ["bleu"]).missing


def test_an_old_signature_is_stale_and_unranked_until_rescored(submit, monkeypatch):
    submit()
    monkeypatch.setattr(RougeL, "version", RougeL.version + 1)
    [entry] = numnlg.leaderboard("sample", sort="rouge-l").entries
    assert (entry.rank, entry.system.missing["rouge-l"].state) == (None, "stale")
    systems.rescore(entry.system, ["rouge-l"])
    assert numnlg.leaderboard("sample", sort="rouge-l").entries[0].rank == 1


def test_a_removed_name_is_free_again(submit, sample):
    systems.remove(submit().system)
    assert labels(sample) == []
    assert submit(sample.references).system.version == 2


def test_a_bare_name_works_where_it_is_unambiguous(submit, sample):
    submit(info=SystemInfo(name="net", recipe="a"))
    assert systems.find_system("net", sample.id).label == "net@a"
    submit(info=SystemInfo(name="net", recipe="b"))
    with pytest.raises(InputError, match="net@a or net@b"):
        systems.find_system("net", sample.id)
    with pytest.raises(InputError, match="Did you mean 'net@b'"):
        systems.find_system("nett@b", sample.id)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "name"),
        ({"name": "a@b"}, "'@'"),
        ({"name": "a\x1b[2Jb"}, "one line"),
        ({"name": "a", "link": "javascript:alert(1)"}, "https://"),
        ({"name": "a", "trained_on": ["dev"]}, "'train', 'val' or 'test'"),
    ],
)
def test_a_bad_description_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        SystemInfo.checked(**fields)


def test_the_board_takes_only_the_default_reference(outputs):
    with pytest.raises(InputError, match="default reference"):
        numnlg.submit(outputs, numnlg.load_split("sample", reference="description"), "mine")


def test_findings_are_computed_once(submit, sample, monkeypatch):
    system = submit(sample.references).system
    first = systems.findings_of(system)
    monkeypatch.setattr("numnlg.systems.contents.check", None)
    assert any(first.values())
    assert systems.findings_of(system) == first


@pytest.mark.parametrize("metric", ["accuracy", "length"], ids=["left by scoring", "on first need"])
def test_stored_findings_are_those_of_a_plain_check(submit, sample, metric):
    texts = [f"{text} This is remarkably huge, thanks to attention." for text in sample.references]
    expected = {example.id: numnlg.check(example.table, text) for example, text in zip(sample, texts, strict=True)}
    system = submit(texts, metrics=[metric]).system
    assert systems.findings_of(system) == systems.findings_of(system) == expected


def test_findings_are_kept_under_the_version_of_the_metric(submit, sample, monkeypatch):
    system = submit(metrics=["accuracy"]).system
    monkeypatch.setattr("numnlg.accuracy.VERSION", Accuracy.version + 1)
    systems.findings_of(system)
    with open_store() as store:
        kept = store.query("SELECT checker FROM checks ORDER BY rowid")
    assert kept == [(f"{Accuracy.version + later}|data:{sample.id.revision}",) for later in (0, 1)]


def test_the_suspects_of_an_earlier_checker_stay_readable_and_are_not_shown(submit, sample):
    system = submit().system
    suspect = Finding(0, 5, "Table", "suspect", "word", source="classifier", probability=0.5)
    with open_store() as store:
        save_findings(store, system.id, "0a1b2c3d4e5f|data:1", {sample.ids[0]: [suspect]})
    assert suspect not in systems.findings_of(system)[sample.ids[0]]
    with open_store() as store:
        assert load_findings(store, system.id, "0a1b2c3d4e5f|data:1") == [(sample.ids[0], suspect)]
