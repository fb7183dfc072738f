"""What is kept of an output that the length limit stopped."""

from numnlg.text.sentences import sentence_spans


def without_unfinished_sentence(text: str) -> str:
    """Its only sentence stays, finished or not."""
    spans = sentence_spans(text)
    return text[: spans[-2][1]] if len(spans) > 1 and not text.endswith(".") else text
