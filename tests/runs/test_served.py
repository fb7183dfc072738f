import json
import subprocess
import sys
import threading

import pytest

from numnlg import systems
from numnlg.tables import represent

QUICK = ("--dataset", "sample", "--metrics", "length")


@pytest.fixture
def run(cli, model_server):
    model_server.answer = lambda asked: f"It has {len(asked.prompt)} marks." + " So." * asked.body.get("seed", 0)
    return lambda *more, url=model_server.url: cli("run", "prompted", "--endpoint", url, "--model", "m", *QUICK, *more)


def test_three_seeds_are_one_system_that_records_how_it_was_run(run, model_server, sample):
    result = run("--name", "mine", "--seed", "2,0,1", "--set", "temperature=0.7", "--json")
    [system] = systems.list_systems(sample.id)
    assert (system.label, system.runs, system.info.model) == ("mine", 3, "m")
    assert system.info.decoding == "temperature 0.7, top-p 1, at most 1024 tokens"
    assert [each["seed"] for each in system.info.run["each"]] == [0, 1, 2]
    assert system.info.of_run(2).run["generation"]["completion_tokens"] == 70
    lengths = {row["seed"]: row["scores"]["length"] for row in json.loads(result.out)}
    assert lengths[0] < lengths[1] < lengths[2]
    assert result.err.count("Stored mine") == 1 and "50,000 tokens in, 70 out" in result.err
    assert "mine+seed=2: running" in result.err and "bleu" not in result.err
    message = {"role": "user", "content": represent(sample.tables[0], "prompt")}
    expected = {"model": "m", "messages": [message], "max_tokens": 1024, "temperature": 0.7, "top_p": 1, "seed": 2}
    assert expected in [asked.body for asked in model_server.asked]


def test_greedy_seeds_are_warned_of_and_paid_for_once(run, model_server, sample):
    result = run("--seed", "0,1,2", "--set", "concurrency=2")
    assert "Set temperature to sample" in result.err
    assert [asked.body["temperature"] for asked in model_server.asked] == [0] * len(sample)
    assert result.out.count("prompted@zero-shot+served+model=m+seeds=0-1-2") == 1


def test_a_failed_seed_stores_nothing_and_the_others_wait_for_it(run, model_server, sample):
    working = model_server.answer
    model_server.answer = lambda asked: model_server.refusal(400) if asked.body["seed"] == 1 else working(asked)
    arguments = ("--seed", "0,1,2", "--set", "temperature=1", "--json")
    result = run(*arguments)
    assert {row["seed"]: row["status"] for row in json.loads(result.out)} == {
        0: "generated",
        1: "failed",
        2: "generated",
    }
    assert (result.code, systems.list_systems(sample.id)) == (1, [])
    model_server.answer, model_server.asked = working, []
    assert run(*arguments).code == 0
    assert {asked.body["seed"] for asked in model_server.asked} == {1}
    assert [system.runs for system in systems.list_systems(sample.id)] == [3]


def test_a_killed_run_resumes(run, model_server, sample):
    working, reached, killed = model_server.answer, threading.Event(), threading.Event()

    def stalling(asked):
        if len(model_server.asked) > 4:
            reached.set()
            killed.wait(60)
        return working(asked)

    model_server.answer = stalling
    command = ["run", "prompted", f"--endpoint={model_server.url}", "--model=m", "--set=concurrency=1", *QUICK]
    with subprocess.Popen([sys.executable, "-m", "numnlg", *command]) as process:
        assert reached.wait(120)
        process.kill()
    killed.set()
    model_server.answer, model_server.asked = working, []
    assert "4 came from the cache" in run().err
    assert len(model_server.asked) == len(sample) - 4


def test_a_trial_shows_its_outputs_and_stores_nothing(run, model_server, home, sample):
    result = run("--limit", "2")
    assert f"{sample.ids[1]}\nIt has" in result.out and "Length" in result.out
    assert len(model_server.asked) == 2
    assert [path.name for path in home.iterdir()] == ["cache"]
    assert list(json.loads(run("--limit", "3", "--json").out)[0]["outputs"]) == sample.ids[:3]


def test_a_prompt_file_is_filled_and_recorded(run, model_server, sample, tmp_path):
    (file := tmp_path / "prompt.txt").write_text(template := "/no_think {caption}\n{table}")
    run("--prompt-file", file, "--set", "concurrency=1", "--set", 'extra={"top_p": null, "top_k": 5}')
    first, table = model_server.asked[0], sample.tables[0]
    assert first.prompt.startswith(f"/no_think {table.caption}\n|  |") and table.rows[-1][-1].text in first.prompt
    assert first.body["top_k"] == 5 and "top_p" not in first.body
    [system] = systems.list_systems(sample.id)
    assert system.info.prompt == system.info.run["settings"]["prompt"] == template


def test_cut_outputs_are_counted_and_shown(run, model_server, sample):
    model_server.answer = lambda asked: model_server.completion("Ours wins. It has 8", "length")
    assert "10 of 10 outputs were cut" in run().err
    [system] = systems.list_systems(sample.id)
    assert system.info.run["generation"]["outputs_cut"] == 10
    assert set(systems.outputs_of(system).values()) == {"Ours wins."}


def test_no_credential_is_shown_or_kept(run, model_server, monkeypatch, home, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hush-hush")
    url = model_server.url.replace("//", "//me:hush-hush@") + "?key=hush-hush"
    results = [run(*more, url=url) for more in (["--dry-run"], ["--limit=1"], ["--record", tmp_path, "--json"])]
    assert [result.code for result in results] == [0] * 3
    files = [path for folder in (home, tmp_path) for path in folder.rglob("*") if path.is_file()]
    assert "system.json" in [path.name for path in files]
    assert not [path for path in files if b"hush" in path.read_bytes()]
    assert "hush" not in "".join(result.out + result.err for result in results)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", ""], "which of the server's models"),
        (["--endpoint", ""], "--endpoint must be a web address"),
        (["template"], "does not run on a server"),
        (["--name", "template"], "name of a baseline"),
        (["--name", "a", "prompted@few-shot"], "names one system"),
        (["--limit", "0"], "at least 1"),
        (["--limit", "1", "--new-version"], "stores nothing"),
        (["--set", "prompt={tabel}"], "no field {tabel}"),
        (["--set", "prompt={caption}"], "never shows the table"),
        (["--set", "beams=2"], "no setting 'beams'"),
        (["--set", "temperature=-1"], "temperature is not valid"),
        (["--set", 'extra={"stream": true}'], "'stream'"),
        (["--prompt-file", "missing.txt"], "missing.txt"),
    ],
)
def test_a_mistake_is_found_before_anything_is_sent(run, model_server, arguments, message):
    result = run(*arguments)
    assert (result.code, model_server.asked) == (2, [])
    assert message in result.err
