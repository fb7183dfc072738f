"""Where tools keep a model's reply, and the text inside a reply."""

from numnlg.outputs.names import NOT_OUTPUTS, OUTPUTS, field_key

PLACES = {
    "response.body.choices": "OpenAI and vLLM batches",
    "response.body.output": "OpenAI batches of the Responses API",
    "response.choices": "vLLM batches",
    "result.message.content": "Anthropic batches",
    "response.candidates": "Gemini batches",
    "modelOutput": "Bedrock batches",
    "choices": "Replies of an OpenAI-compatible server",
    "candidates": "Gemini's replies",
    "message.content": "Ollama's replies",
    "filtered_resps": "lm-evaluation-harness",
    "resps": "lm-evaluation-harness, before its filters",
    "output.choices": "inspect_ai",
    "result.completions": "HELM",
    "model_response.text": "lighteval",
}
"""The first of these that a file's records have holds the reply. OpenCompass needs none: it says `prediction`."""
TRANSCRIPTS = ("messages", "conversation", "conversations", "chat", "dialog", "dialogue", "history")

_ENVELOPES = ("choices", "candidates", "message", "content", "parts", "turns", "body")
_MODEL_ROLES = ("assistant", "model", "gpt", "ai", "bot", "chatbot")
_SPOKEN = ("text", "output_text", "message")


def _role(turn: object) -> str:
    return str(turn.get("role") or turn.get("from") or "").lower() if isinstance(turn, dict) else ""


def _in_blocks(blocks: list[dict[str, object]]) -> object:
    """The blocks of one reply, without those of reasoning and tool calls."""
    texts = [text_in(each) for each in blocks if each.get("type", "text") in _SPOKEN and not each.get("thought")]
    return "".join(map(str, texts)) if all(isinstance(text, str) for text in texts) else blocks


def _in_list(items: list[object], key: str) -> object:
    if not items:
        return None
    if all(map(_role, items)):
        return text_in(items[-1]) if _role(items[-1]) in _MODEL_ROLES else items
    blocks = [item for item in items if isinstance(item, dict) and (item.get("type") or key in ("content", "parts"))]
    if len(blocks) == len(items):
        return _in_blocks(blocks)
    return text_in(items[0]) if len(items) == 1 else items


def text_in(value: object, key: str = "") -> object:
    """The one text in a reply, a transcript or a list of one. Where there are several, the value that holds them.

    >>> text_in([{"message": {"content": [{"type": "thinking"}, {"type": "text", "text": "Ours wins."}]}}])
    'Ours wins.'
    """
    if isinstance(value, list):
        return _in_list(value, key)
    if not isinstance(value, dict):
        return value
    if envelope := next((name for name in _ENVELOPES if name in value), None):
        return text_in(value[envelope], envelope)
    if value.keys() == {"role"}:
        return None
    names = [name for name in value if field_key(str(name)) not in NOT_OUTPUTS]
    named = [name for name in names if field_key(str(name)) in OUTPUTS or (name == "value" and _role(value))]
    only = named or (names if len(value) == 1 else [])
    return text_in(value[only[0]]) if len(only) == 1 else value


def prompt_in(value: object) -> str:
    """A prompt that is a text, or the last thing that the user says in a transcript."""
    if isinstance(value, list) and value:
        value = next((turn for turn in reversed(value) if _role(turn) in ("user", "human")), value[0])
    text = text_in(value)
    return text if isinstance(text, str) else ""
