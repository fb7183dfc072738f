"""What the name of a column or a JSON key says about its content."""


def field_key(name: str) -> str:
    """A name without the case and punctuation that mean nothing: `Generated Text` is `generated_text`."""
    return "".join(filter(str.isalnum, name[:200].casefold()))


def _keys(names: str) -> tuple[str, ...]:
    return tuple(map(field_key, names.split()))


IDS = _keys("table_id_paper id ids example_id sample_id custom_id uid table_id")
"""In order of preference: in the data set's own files, `table_id` alone does not identify a table."""
POSITIONS = ("", *_keys("index idx doc_id example_idx sample_idx row unnamed:0 __index_level_0__"))
GENERATED = _keys(
    "output outputs prediction predictions predict pred preds predicted predicted_text hypothesis hypotheses hyp "
    "generated_text generated generation generations generated_description model_output system_output output_text "
    "model_response model_answer summary_text translation_text candidate"
)
OUTPUTS = (*GENERATED, *_keys("text texts response responses completion completions"))
"""Files for training give the last few to the reference."""
PROMPTS = _keys(
    "prompt prompts origin_prompt full_prompt input inputs input_text source src instruction query question"
)
NOT_OUTPUTS = (
    *PROMPTS,
    *_keys(
        "reference references ref refs gold golds target targets label labels ground_truth caption table markdown doc "
        "instance request arguments model_input metadata config error reasoning reasoning_content thinking logprobs"
    ),
)
"""Neither these nor anything inside them is guessed to be the output."""


def is_id_name(name: str) -> bool:
    return field_key(name) in IDS


def is_output_name(name: str, column: str | None = None) -> bool:
    return field_key(name) in OUTPUTS or (column is not None and field_key(name) == field_key(column))


def is_prose(value: object) -> bool:
    return isinstance(value, str) and len(value.split(maxsplit=3)) > 3
