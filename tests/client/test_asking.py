import base64
import logging
import threading
import time
import traceback

import pytest

from numnlg.client import Request, Server, ask
from numnlg.errors import InputError, UnavailableError


def asking(server, *prompts, url=None, **options):
    requests = [Request([{"role": "user", "content": each}], {"max_tokens": 9}, f"'{each[:9]}'") for each in prompts]
    return ask(Server(url or server.url, "m", **options), requests, "Test")


def texts(replies):
    return [reply.text for reply in replies]


def in_turn(*answers):
    waiting = list(answers)
    return lambda asked: waiting.pop(0)


def test_requests_run_side_by_side_up_to_the_setting_and_replies_keep_their_order(model_server):
    together, under_way, seen = threading.Barrier(4, timeout=30), set(), []

    def answer(asked):
        under_way.add(asked.prompt)
        together.wait()
        seen.append(len(under_way))
        under_way.remove(asked.prompt)
        return asked.prompt.upper()

    model_server.answer = answer
    assert texts(asking(model_server, *"abcdefgh", concurrency=4)) == list("ABCDEFGH")
    assert max(seen) == 4


@pytest.mark.parametrize("status", [429, 503])
def test_overload_is_retried_as_late_as_the_server_asks(model_server, monkeypatch, status):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    model_server.answer = in_turn(model_server.refusal(status, wait=17), "Done.")
    assert texts(asking(model_server, "a")) == ["Done."]
    assert 17 in waits


def test_a_failure_gives_no_reply_and_the_next_try_pays_only_for_what_is_missing(model_server):
    model_server.answer = lambda asked: model_server.refusal(503, "Busy") if asked.prompt == "c" else asked.prompt
    with pytest.raises(UnavailableError, match=r"No reply for 'c'.*503 \(Busy\).*2 of 4 replies are kept"):
        asking(model_server, *"abcd", concurrency=1, retries=1)
    assert [asked.prompt for asked in model_server.asked] == list("abcc")
    model_server.asked.clear()
    model_server.answer = lambda asked: asked.prompt
    replies = asking(model_server, *"abcda", concurrency=1)
    assert (texts(replies), [asked.prompt for asked in model_server.asked]) == (list("abcda"), list("cd"))
    assert [reply.cached for reply in replies] == [True, True, False, False, True]


def test_another_address_or_a_damaged_cache_is_asked_again(model_server, home):
    asking(model_server, "a")
    [kept] = (path for path in home.rglob("*") if path.is_file())
    kept.write_bytes(kept.read_bytes()[:-3])
    asking(model_server, "a")
    asking(model_server, "a", url=f"{model_server.url}/other")
    assert len(model_server.asked) == 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, b"<html>", {}), "no chat completion"),
        ({"error": {"message": "Failed upstream"}}, "no chat completion"),
        ({"choices": []}, "no chat completion"),
        ({"choices": [{"message": {"content": "Half"}, "finish_reason": "error"}]}, "broke off"),
        ((401, {}, {}), "OPENAI_API_KEY"),
        ((404, b"Not found", {}), "/v1"),
        ((400, {"error": {"message": "It exceeds the context size"}}, {}), "longer context"),
        ((307, {}, {"Location": "/elsewhere"}), "Redirects are not followed"),
    ],
)
def test_what_is_no_reply_is_an_error_and_is_not_kept(model_server, home, answer, message):
    model_server.answer = lambda asked: answer
    with pytest.raises(UnavailableError, match=message):
        asking(model_server, "a")
    assert (len(model_server.asked), list(home.iterdir())) == (1, [])


def test_a_silent_server_is_given_up(model_server):
    done = threading.Event()
    model_server.answer = lambda asked: done.wait(30) and "Late."
    with pytest.raises(UnavailableError, match=r"did not answer in 0\.05 s"):
        asking(model_server, "a", timeout=0.05, retries=0)
    done.set()


def test_a_service_that_wants_max_completion_tokens_gets_it(model_server):
    refusal = model_server.refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    model_server.answer = lambda asked: refusal if "max_tokens" in asked.body else "Done."
    assert texts(asking(model_server, "a", "b", concurrency=1)) == ["Done."] * 2
    assert [asked.body.get("max_completion_tokens") for asked in model_server.asked] == [None, 9, 9]


def test_only_the_content_is_kept_and_a_cut_is_marked(model_server):
    model_server.answer = in_turn(
        model_server.completion("Ours wins.", reasoning_content="Row 2."),
        model_server.completion(None, "length", reasoning="Row 2"),
        model_server.completion([{"type": "thinking"}, {"type": "text", "text": "Ours wins."}]),
        "<think>Row 2.</think> Ours wins.",
        model_server.completion("Ours wi", "length"),
    )
    replies = asking(model_server, *"abcde", concurrency=1)
    assert texts(replies) == ["Ours wins.", "", "Ours wins.", "Ours wins.", "Ours wi"]
    assert [reply.cut for reply in replies] == [False, True, False, False, True]


def test_reasoning_that_the_chat_template_opened_is_no_answer(model_server):
    model_server.answer = in_turn(model_server.completion("Row 2 has", "length"), "Row 2.</think>Ours wins.")
    assert texts(asking(model_server, "a", "b", concurrency=1)) == ["", "Ours wins."]


def test_dropped_input_is_noticed_and_its_reply_is_not_kept(model_server, caplog):
    prompt = "| Ours | 82.4 |\n" * 100
    model_server.answer = in_turn(*(model_server.completion("A.", prompt_tokens=count) for count in (256, 800)))
    assert [asking(model_server, prompt)[0].prompt_cut for _ in range(2)] == [True, False]
    assert caplog.text.count("probably dropped") == 1


def test_the_key_is_sent_only_if_there_is_one(model_server, monkeypatch):
    asking(model_server, "a")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret\n")
    asking(model_server, "b")
    assert [asked.authorization for asked in model_server.asked] == [None, "Bearer sk-secret"]


def test_credentials_reach_the_server_and_no_message(model_server, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    caplog.set_level(logging.INFO, "numnlg")
    url = model_server.url.replace("//", "//me:secret%2F1@") + "?key=secret-2"
    model_server.answer = lambda asked: model_server.refusal(401, f"{asked} secret/1 sk-secret")
    with pytest.raises(UnavailableError) as raised:
        asking(model_server, "a", url=url)
    [asked], pair = model_server.asked, base64.b64encode(b"me:secret/1").decode()
    assert (asked.path, asked.authorization) == ("/v1/chat/completions?key=secret-2", f"Basic {pair}")
    shown = "".join(traceback.format_exception(raised.value)) + caplog.text + repr(Server(url, "m"))
    assert "secret" not in shown and pair not in shown


@pytest.mark.parametrize(
    "form", ["", "{}", "ftp://{}", "http://", "http://me:secret@{}x", "http://127.0.0.1:1/secret@{}"]
)
def test_what_is_no_address_is_refused_without_being_quoted(model_server, form):
    with pytest.raises(InputError, match="must be a web address") as raised:
        Server(form.format(f"127.0.0.1:{model_server.server_port}"), "m")
    assert "secret" not in str(raised.value)
