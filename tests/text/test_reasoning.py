"""Finding a model's reasoning."""

import pytest

from numnlg.text.reasoning import reasoning_spans


@pytest.mark.parametrize(
    "block",
    [
        "<think>Is it 99.9?</think>",
        "<THINKING>\nIs it 99.9?\n</THINKING>",
        "<scratchpad>99.9</scratchpad>",
        '<thinking effort="high">99.9</thinking>',
        "<seed:think>99.9</seed:think>",
        "<think>99.9</thinking>",
        "<thinking>99.9 <reflection>no</reflection> 88.8</thinking>",
        "<analysis>99.9</analysis>",
        '<details type="reasoning" done="true">99.9</details>',
        "```thinking\n99.9\n```",
        "[THINK]99.9[/THINK]",
        "◁think▷99.9◁/think▷",
        "<|begin_of_thought|>99.9<|end_of_thought|>",
        "<|START_THINKING|>99.9<|END_THINKING|>",
        "[Start thinking]\n99.9\n[End thinking]",
        "<|channel|>analysis<|message|>99.9<|end|><|start|>assistant<|channel|>final<|message|>",
        "analysisWe see 99.9.assistantfinal",
        "<|channel>thought\n99.9<channel|>",
        "Here is my thought process:\n99.9\nHere is my response:",
        "Thinking...\n99.9\n...done thinking.",
        "The prompt opened this: 99.9</think>",
    ],
)
def test_a_block_is_found_with_its_marks(block):
    assert reasoning_spans(block + "Ours wins.") == [(0, len(block))]


@pytest.mark.parametrize("cut", ["<think>99.9", "<|channel|>analysis<|message|>99.9", "analysisWe see 99.9"])
def test_a_block_that_is_cut_off_runs_to_the_end(cut):
    assert reasoning_spans(cut) == [(0, len(cut))]


def test_text_between_blocks_is_not_reasoning():
    assert reasoning_spans("A<think>b</think>C</think>D<think>e</think>") == [(1, 17), (18, 26), (27, 43)]


@pytest.mark.parametrize(
    "text",
    [
        "We think that the reasoning task is hard (p<0.05, F1>80).",
        "analysis of Table 2 shows a gain.",
        "Scores on the [reasoning] subset rise.",
        "<analysis>Ours wins.</analysis>\n",
    ],
)
def test_a_description_has_none(text):
    assert reasoning_spans(text) == []
