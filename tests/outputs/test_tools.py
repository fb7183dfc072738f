"""Files with the shapes that tools give them, out of order wherever the tool allows it."""

import io
import json

import pandas as pd
import pytest

from numnlg.outputs import OutputsError, align_outputs, read_outputs
from numnlg.tables import represent

ORDER = [3, 0, 7, 1, 9, 4, 2, 8, 5, 6]


class Item:
    def __init__(self, n, example):
        self.n, self.id, self.gold, self.table = n, example.id, example.reference, example.table
        self.text = f"System {'ABCDEFGHIJ'[n]} has the highest score, at 7{n}.5 points."
        self.prompt = represent(example.table, "prompt")
        self.user = {"role": "user", "content": self.prompt}
        self.reply = {"role": "assistant", "content": self.text, "reasoning_content": "It may be the second row."}
        self.choices = [{"index": 0, "message": self.reply, "logprobs": None, "finish_reason": "stop"}]


@pytest.fixture
def items(sample):
    return [Item(n, sample[n]) for n in ORDER]


def in_order(items):
    return sorted(items, key=lambda x: x.n)


def lines(record, ordered=False):
    return lambda items: "".join(json.dumps(record(x)) + "\n" for x in (in_order(items) if ordered else items))


def plain(line, ordered=False):
    return lambda items: "".join(line(x) + "\n" for x in (in_order(items) if ordered else items))


def said(output):
    return lines(lambda x: {"id": x.id, "output": output(x)})


def frame(items, **columns):
    return pd.DataFrame({key: [each(x) for x in items] for key, each in columns.items()}, index=[x.n for x in items])


def binary(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def text(x):
    return x.text


def inspect_log(items):
    samples = [
        {
            "id": x.n + 1,
            "epoch": 1,
            "input": [x.user],
            "target": x.gold,
            "messages": [x.user, x.reply],
            "output": {"model": "m", "choices": x.choices, "completion": x.text},
            "scores": {"f1": {"value": 0.5, "answer": x.text}},
            "events": [{"event": "model", "output": {"choices": x.choices}}],
        }
        for x in items
    ]
    scored = [{"value": 0.5, "answer": x.text, "sample_id": x.n + 1} for x in items]
    return json.dumps(
        {
            "version": 2,
            "eval": {"task": "t", "dataset": {"samples": 10, "sample_ids": list(range(1, 11))}},
            "plan": {"steps": [{"solver": "generate"}]},
            "results": {"scores": [{"name": "f1"}]},
            "samples": samples,
            "reductions": [{"scorer": "f1", "samples": scored}],
        }
    )


def gem(items):
    other = {"keys": ["web_nlg-test-0", "web_nlg-test-1"], "values": ["It is a town in Spain.", "He was born in May."]}
    own = {"keys": [f"numericnlg-test-{x.n}" for x in items], "values": [x.text for x in items]}
    return json.dumps({"submission_name": "m", "tasks": {"web_nlg_test": other, "numericnlg_test": own}})


FILES = {
    "openai numbered.jsonl": lines(
        lambda x: {
            "id": f"batch_req_{x.n * 7919:x}",
            "custom_id": f"request-{x.n + 1}",
            "response": {"status_code": 200, "body": {"id": "chatcmpl-a", "choices": x.choices}},
            "error": None,
        }
    ),
    "openai responses.jsonl": lines(
        lambda x: {
            "custom_id": f"task-{x.id}",
            "response": {
                "body": {
                    "text": {"format": {"type": "text"}},
                    "output": [
                        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "It may be row two."}]},
                        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": x.text}]},
                    ],
                }
            },
        }
    ),
    "openai completions.jsonl": lines(
        lambda x: {"custom_id": x.id, "response": {"body": {"choices": [{"text": " " + x.text, "index": 0}]}}}
    ),
    "anthropic thinking.jsonl": lines(
        lambda x: {
            "custom_id": x.id,
            "result": {
                "type": "succeeded",
                "message": {
                    "id": f"msg_{x.n}a",
                    "content": [
                        {"type": "thinking", "thinking": "It may be the second row."},
                        {"type": "text", "text": x.text[:9]},
                        {"type": "text", "text": x.text[9:]},
                    ],
                },
            },
        }
    ),
    "anthropic message.jsonl": lines(
        lambda x: {"table": x.id, "role": "assistant", "content": [{"type": "text", "text": x.text}], "model": "m"}
    ),
    "gemini.jsonl": lines(
        lambda x: {
            "key": x.id,
            "request": {"contents": [{"role": "user", "parts": [{"text": x.prompt}]}]},
            "response": {
                "candidates": [
                    {"content": {"role": "model", "parts": [{"text": "Hm.", "thought": True}, {"text": x.text}]}}
                ]
            },
        }
    ),
    "bedrock.jsonl.out": lines(
        lambda x: {
            "recordId": x.id,
            "modelInput": {"messages": [x.user]},
            "modelOutput": {"role": "assistant", "content": [{"type": "text", "text": x.text}]},
        }
    ),
    "ollama.jsonl": lines(lambda x: {"model": "m", "message": x.reply, "done": True, "meta": {"table": x.id}}),
    "ollama generate.jsonl": lines(lambda x: {"id": x.id, "response": x.text, "context": list(range(50))}),
    "vllm offline.jsonl": lines(
        lambda x: {"request_id": str(x.n), "prompt": x.prompt, "outputs": [{"index": 0, "text": x.text}]}
    ),
    "cookbook.jsonl": lines(lambda x: [{"messages": [x.user]}, {"choices": x.choices}, {"row_id": x.n}]),
    "lm-eval.jsonl": lines(
        lambda x: {
            "doc_id": x.n,
            "doc": {"text": x.prompt, "output": x.gold},
            "target": x.gold,
            "arguments": {"gen_args_0": {"arg_0": x.prompt}},
            "resps": [["  " + x.text + "\n\nQ:"]],
            "filtered_resps": [x.text],
            "bleu": [x.gold, x.text],
        }
    ),
    "lighteval.parquet": lambda items: binary(
        frame(items, doc=lambda x: {"id": str(x.n), "query": x.prompt}, model_response=lambda x: {"text": [x.text]})
        .reset_index(drop=True)
        .to_parquet
    ),
    "helm.json": lambda items: json.dumps(
        {
            "adapter_spec": {"stop_sequences": ["\n"]},
            "request_states": [
                {
                    "instance": {
                        "input": {"text": x.prompt},
                        "references": [{"output": {"text": x.gold}}],
                        "id": f"id{x.n}",
                    },
                    "request": {"prompt": x.prompt},
                    "result": {"completions": [{"text": x.text, "tokens": []}]},
                }
                for x in items
            ],
        }
    ),
    "inspect.json": inspect_log,
    "gem.json": gem,
    "gem without keys.json": lambda items: json.dumps({"language": "en", "values": [x.text for x in in_order(items)]}),
    "opencompass.json": lambda items: json.dumps(
        {
            x.n: {"origin_prompt": [{"role": "HUMAN", "prompt": x.prompt}], "prediction": x.text, "gold": x.gold}
            for x in items
        }
    ),
    "alpaca_eval.json": lambda items: json.dumps(
        [{"instruction": x.prompt, "output": x.text, "generator": "m"} for x in items]
    ),
    "ms-swift.jsonl": lines(lambda x: {"response": x.text, "labels": x.gold, "messages": [x.user, x.reply]}),
    "sharegpt.json": lambda items: json.dumps(
        [
            {"id": x.id, "conversations": [{"from": "human", "value": x.prompt}, {"from": "gpt", "value": x.text}]}
            for x in items
        ]
    ),
    "few-shot transcript.jsonl": lines(
        lambda x: {"id": x.id, "messages": [x.user, {"role": "assistant", "content": "An example."}, x.user, x.reply]}
    ),
    "bare transcripts.json": lambda items: json.dumps([[x.user, x.reply] for x in in_order(items)]),
    "fastchat.jsonl": lines(lambda x: {"question_id": x.id, "choices": [{"index": 0, "turns": [x.text]}]}),
    "chat pipeline.json": lambda items: json.dumps([[{"generated_text": [x.user, x.reply]}] for x in in_order(items)]),
    "summarisation pipeline.json": lambda items: json.dumps([{"summary_text": x.text} for x in in_order(items)]),
    "evaluate.json": lambda items: json.dumps(
        {"predictions": [x.text for x in items], "references": [[x.gold] for x in items]}
    ),
    "by position.json": lambda items: json.dumps({x.n: x.text for x in items}),
    "id in two parts.jsonl": lines(lambda x: {"paper_id": x.id[:8], "table_id": x.id[8:], "pred": x.text}),
    "nested output.jsonl": lines(lambda x: {"example": {"uid": x.id}, "result": {"generation": x.text, "ms": 3}}),
    "pandas split.json": lambda items: frame(items, output=text).to_json(orient="split"),
    "pandas columns.json": lambda items: frame(items, output=text).to_json(),
    "pandas table.json": lambda items: frame(items, output=text).to_json(orient="table"),
    "pandas series.csv": lambda items: frame(items, output=text)["output"].rename(None).to_csv(),
    "pandas saved twice.csv": lambda items: frame(items, output=text).reset_index().to_csv(),
    "pandas index.xlsx": lambda items: binary(frame(items, output=text).to_excel),
    "pandas index.parquet": lambda items: binary(frame(items, output=text).to_parquet),
    "pandas lists.csv": lambda items: frame(
        items, id=lambda x: x.id, pred=lambda x: [{"generated_text": x.text}]
    ).to_csv(),
    "simpletransformers.tsv": lambda items: frame(items, target=lambda x: x.gold, preds=text).to_csv(
        sep="\t", index=False
    ),
    "own names.csv": lambda items: frame(items, mine=text).to_csv(index_label="n"),
    "fairseq.log": lambda items: (
        "2024-01-01 | INFO | loading\n"
        + plain(
            lambda x: f"S-{x.n}\ta b\nT-{x.n}\t{x.gold}\nH-{x.n}\t-0.4\ta@@ b\nD-{x.n}\t-0.4\t{x.text}\nP-{x.n}\t-1 -2"
        )(items)
    ),
    "captions.jsonl": lines(lambda x: {"caption": x.table.caption, "output": x.text}),
    "index last.xlsx": lambda items: binary(
        lambda file: frame(items, output=text, **{"": lambda x: x.n}).to_excel(file, index=False)
    ),
    "fairseq copied.txt": plain(lambda x: f"H-{x.n} -0.3 {x.text}"),
    "bare numbers.txt": plain(lambda x: f"{x.n} {x.text}"),
    "numbers and cells.txt": plain(lambda x: f'{x.n},"{x.text}"'),
    "mbart.txt": plain(lambda x: f"</s>en_XX {x.text}</s>", ordered=True),
    "coloured.txt": plain(lambda x: f"\x1b[32m{x.text}\x1b[0m", ordered=True),
    "numpy.txt": plain(lambda x: f"{x.n:.18e}\t{x.text}"),
    "numbered.txt": plain(lambda x: f"{x.n + 1}. {x.text}"),
    "index and score.txt": plain(lambda x: f"{x.n}\t-0.4{x.n}\t{x.text}"),
    "marian n-best.txt": plain(lambda x: f"{x.n} ||| {x.text} ||| F0= -3.1 ||| -0.4"),
    "t5.txt": plain(lambda x: f"<pad> {x.text}</s><pad><pad>", ordered=True),
    "bytes.txt": plain(lambda x: str(x.text.encode()), ordered=True),
    "byte pairs.txt": plain(lambda x: x.text.replace(" ", " Ġ").replace("highest", "high est"), ordered=True),
    "word pieces.txt": plain(lambda x: "[CLS] " + x.text.replace("highest", "high ##est") + " [SEP]", ordered=True),
    "structured.jsonl": said(lambda x: "```json\n" + json.dumps({"description": x.text}) + "\n```"),
    "chatml.jsonl": said(
        lambda x: (
            f"<|im_start|>user\n{x.prompt}<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n{x.text}<|im_end|>"
        )
    ),
    "llama.jsonl": said(
        lambda x: (
            "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\nDescribe it.<|eot_id|>"
            f"<|start_header_id|>assistant<|end_header_id|>\n\n{x.text}<|eot_id|>"
        )
    ),
    "llama decoded.jsonl": said(lambda x: f"system\n\nToday is Monday.user\n\n{x.prompt}assistant\n\n{x.text}"),
    "mistral.jsonl": said(lambda x: f"<s>[INST] {x.prompt} [/INST] {x.text}</s>"),
    "gemma.jsonl": said(
        lambda x: f"<bos><start_of_turn>user\nGo.<end_of_turn>\n<start_of_turn>model\n{x.text}<end_of_turn>"
    ),
    "deepseek.jsonl": said(lambda x: f"It may be row two.\n</think>\n\n{x.text}<｜end▁of▁sentence｜>"),
    "gpt-oss.jsonl": said(
        lambda x: (
            f"<|start|>user<|message|>{x.prompt}<|end|><|start|>assistant<|channel|>analysis<|message|>Hm.<|end|>"
            f"<|start|>assistant<|channel|>final<|message|>{x.text}<|return|>"
        )
    ),
    "gpt-oss decoded.jsonl": said(lambda x: f"analysisWe need to describe it.assistantfinal{x.text}"),
    "not stopped.jsonl": said(lambda x: f"{x.text}<|im_end|>\n<|im_start|>user\nThanks."),
    "answer tags.jsonl": said(lambda x: f"<reasoning>Hm.</reasoning>\n<answer>{x.text}</answer>"),
    "solution tags.jsonl": said(
        lambda x: f"<|begin_of_thought|>Hm.<|end_of_thought|><|begin_of_solution|>{x.text}<|end_of_solution|>"
    ),
    "own template.jsonl": said(lambda x: f"Describe:\n{represent(x.table, 'markdown')}\n\nDescription: {x.text}"),
    "gpt-2.jsonl": said(lambda x: f"{represent(x.table, 'data')} TL;DR: {x.text}<|endoftext|>"),
    "prompt on one line.txt": plain(lambda x: " ".join(x.prompt.split()) + " " + x.text, ordered=True),
    "own prompt.jsonl": lines(lambda x: {"id": x.id, "prompt": f"Sum up {x.n}.", "text": f"Sum up {x.n}. {x.text}"}),
    "prompt as text.jsonl": lines(lambda x: {"text": x.prompt, "generated": x.text}),
}


def read(name, content, sample, **options):
    return read_outputs(content if isinstance(content, bytes) else content.encode(), sample, name=name, **options)


@pytest.mark.parametrize("name", FILES)
def test_the_texts_are_found_and_matched_to_their_tables(name, items, sample):
    assert list(read(name, FILES[name](items), sample).texts) == [x.text for x in in_order(items)]


MISLEADING = {
    "two samples.jsonl": (lines(lambda x: {"id": x.id, "choices": x.choices * 2}), r"such as 'choices\[0\]'"),
    "requests.jsonl": (lines(lambda x: {"custom_id": x.id, "body": {"messages": [x.user]}}), "no column is named"),
    "training.jsonl": (lines(lambda x: {"instruction": x.prompt, "output": x.gold}), "own references"),
    "training text.jsonl": (lines(lambda x: {"id": x.id, "text": x.gold}), "own references"),
    "training chat.jsonl": (
        lines(lambda x: {"messages": [x.user, {"role": "assistant", "content": x.gold}]}),
        "own references",
    ),
    "shards.jsonl": (lines(lambda x: {"doc_id": x.n % 5, "output": x.text}), "repeats 5 ids"),
    "a lost index.jsonl": (
        lines(lambda x: {"n": None if x.n == 3 else x.n, "output": x.text}),
        "line 1: there is no id",
    ),
    "a damaged index.csv": (
        lambda items: frame(items, output=text).rename({3: "#DIV/0!"}).to_csv(),
        "lacks: '#DIV/0!'",
    ),
    "only an index.csv": (plain(lambda x: x.id[-1]), "there is no header"),
    "two orders.jsonl": (lines(lambda x: {"a": x.n, "b": 9 - x.n, "output": x.text}), "each give another order"),
    "other rows.csv": (lambda items: frame(items, output=text).rename(lambda n: 7 * n).to_csv(), "lacks: '21'"),
    "own prompts.jsonl": (
        lines(lambda x: {"prompt": "Describe " + represent(x.table, "naive"), "output": x.text}),
        "fits another table",
    ),
    "wrongly paired.jsonl": (
        lambda items: "".join(
            json.dumps({"id": x.id, "output": other.gold}) + "\n"
            for x, other in zip(in_order(items), items, strict=True)
        ),
        "fits another table",
    ),
    "two models.json": (
        lambda items: json.dumps({"t5": {x.id: x.text for x in items}, "gpt2": {x.id: x.gold[5:] for x in items}}),
        "no column is named",
    ),
    "source and output.txt": (plain(lambda x: f"{x.table.caption}\t{x.text}"), "there is no header"),
    "header and a row too few.csv": (lambda items: frame(items[1:], mine=text).to_csv(index=False), "9 outputs"),
    "python reprs.jsonl": (lambda items: f"{ {'id': 'a'} }\n" * 30, "line 1: .*single or curly quote"),
    "damaged.parquet": (lambda items: binary(frame(items, output=text).to_parquet)[:-30], "damaged Parquet"),
}


@pytest.mark.parametrize("name", MISLEADING)
def test_a_file_that_could_be_misread_is_refused(name, items, sample):
    make, message = MISLEADING[name]
    with pytest.raises(OutputsError, match=message):
        read(name, make(items), sample)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("two samples.jsonl", "choices[1]"),
        ("two samples.jsonl", "choices.0.message.content"),
        ("two samples.jsonl", "choices[-1].message.content"),
        ("two models.json", "t5"),
        ("inspect.json", "output.completion"),
        ("inspect.json", "samples[].output.completion"),
        ("gem.json", "tasks.numericnlg_test.values"),
        ("evaluate.json", "predictions"),
        ("lm-eval.jsonl", "filtered_resps"),
        ("nested output.jsonl", "generation"),
    ],
)
def test_a_path_chooses_the_output_and_keeps_the_order(name, column, items, sample):
    content = (FILES.get(name) or MISLEADING[name][0])(items)
    assert list(read(name, content, sample, column=column).texts) == [x.text for x in in_order(items)]


def test_failed_and_cut_requests_are_named(items, sample):
    records = [
        {"custom_id": x.id, "response": {"body": {"choices": x.choices}}, "error": None} for x in in_order(items)
    ]
    records[1] |= {"response": None, "error": {"code": "batch_expired"}}
    records[2]["response"] = {"status_code": 429, "body": {"error": {"message": "Slow down, and try again later."}}}
    records[4]["response"]["body"]["choices"][0]["finish_reason"] = "length"
    outputs = read("batch.jsonl", "\n".join(map(json.dumps, records)), sample)
    assert [n for n, each in enumerate(outputs.texts) if not each] == [1, 2]
    assert "(line 2, line 3): the request failed" in outputs.warnings[0]
    assert "(line 5): the reply was cut" in outputs.warnings[1]


def test_a_shuffled_series_is_ordered_by_its_index(items, sample):
    assert list(align_outputs(frame(items, output=text)["output"], sample).texts) == [x.text for x in in_order(items)]


def test_raw_leaves_the_text_and_its_pairing_untouched(items, sample):
    texts = ["None", *(f"<think>Hm.</think>{x.gold}</s>" for x in items[1:])]
    outputs = align_outputs(texts, sample, raw=True)
    assert (list(outputs.texts), outputs.cleaned) == (texts, False)


def test_an_output_that_only_copies_its_input_is_no_echo(sample):
    texts = tuple(represent(table, "data") for table in sample.tables)
    assert align_outputs(texts, sample).texts == texts
