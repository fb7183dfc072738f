import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.datasets import SPLITS, load_split
from numnlg.outputs import align_outputs, clean_output


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("<think>\nRow 2 has 84.\n</think>\n\nOurs wins.", "Ours wins."),
        ("The prompt opened this.</think>Ours wins.", "Ours wins."),
        ("Ours wins. <THINKING>Cut off in mid", "Ours wins."),
        ("<think>a</think>Ours<think>b</think> wins.", "Ours wins."),
        ("<pad> Ours wins.</s><|im_end|>", "Ours wins."),
        ("Sure! Here's a short description of Table 2:\n\nOurs wins.", "Ours wins."),
        ("Certainly, here is the summary.\nOurs wins.", "Ours wins."),
        ("**Description:** Ours wins.", "Ours wins."),
        ("Ours wins.\n\nLet me know if you need more detail!", "Ours wins."),
        ("```text\nOurs wins.\n```", "Ours wins."),
        ("## Results\n- **Ours**: *85.3*\n2. `Base`: -0.5", "Results\nOurs: 85.3\nBase: -0.5"),
        ("***Ours*** beats [Base](https://example.org/a).", "Ours beats Base."),
        ("The $F_1$ is $85.3 \\pm 0.2$, up 2\\%.", "The F1 is 85.3 ± 0.2, up 2%."),
        ("\\textbf{Ours} has \\(p \\leq 10^{-3}\\) in $\\text{F}_{1}$.", "Ours has p ≤ 10^-3 in F1."),
    ],
)
def test_clutter_is_removed(text, cleaned):
    assert clean_output(text) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 to $6, or $5-$6.",
        "Ours gets 85.3* and Base 84.1*, or 85.3** and 84.1**.",
        "A star (*) marks p < 0.05 and two (**) mark p > 0.01.",
        "It has 2 * 3 * 4 layers, named bert_base_cased.",
        "- memory loses 3.1 points.",
        "# of errors falls.",
        "Here is where Ours wins: on long inputs.",
        "Of course, Ours is slower.",
        "Summary quality rises.",
        "The ``best'' and the ``worst'' use v`, not u`.",
        "Unknown words become <unk>.",
        "The [CLS] vector beats attention to <s>, or to “</s>”.",
    ],
)
def test_what_a_description_says_is_left_alone(text):
    assert clean_output(text) == text


@pytest.mark.parametrize("name", SPLITS)
def test_prose_from_papers_draws_no_warning(name):
    split = load_split("sample", name)
    assert align_outputs([example.description for example in split], split).warnings == ()


PIECES = ["**", "*", "`", "$", "_", "\\%", "{", "}", "\n", " ", " ", "- ", "# ", "Sure! ", "</s>", "F", " 85.3 "]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_cleaning_keeps_every_number_and_settles(text):
    cleaned = clean_output(text)
    assert re.findall(r"85\.3", cleaned) == re.findall(r"85\.3", text)
    assert clean_output(cleaned) == cleaned
