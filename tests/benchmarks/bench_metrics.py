"""numnlg against the libraries, on the template's outputs for the test split, each side as a whole process.

The references' embeddings are cached first, as they are from a user's second submission on. The outputs are new.
"""

import io
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from processes import numnlg, python

from numnlg import load_split, read_outputs
from numnlg.metrics.wordnet_files import find_wordnet

FIVE = "bleu,rouge-l,meteor,bertscore,parent"


def nltk_wordnet():
    """NLTK's reader, on the copy that numnlg reads."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def open(self, file):
            return (
                io.StringIO("".join(f"{n} unnamed 0\n" for n in range(45)))
                if file == "lexnames"
                else super().open(file)
            )

        def map_wn(self, version="wordnet"):
            return None

    copy = find_wordnet()[0]
    nltk.data.path.append(str(copy.parent))
    return Reader(str(copy) if copy.is_dir() else nltk.data.ZipFilePathPointer(str(copy), "wordnet/"), None)


def libraries(file):
    """BERTScore first, then the others, one after another. PARENT has no library, so this side is spared it."""
    split = load_split()
    outputs, references = ([t.lower() for t in texts] for texts in (read_outputs(file, split).texts, split.references))
    start = time.perf_counter()
    import bert_score

    f1 = bert_score.score(outputs, references, model_type="FacebookAI/roberta-large", num_layers=17)[2].tolist()
    seconds = time.perf_counter() - start

    import sacrebleu
    from nltk.translate.meteor_score import meteor_score
    from rouge_score.rouge_scorer import RougeScorer
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    wordnet = nltk_wordnet()
    sacrebleu.corpus_bleu(outputs, [references])
    rouge, tokenise = RougeScorer(["rougeL"]), Tokenizer13a()
    for output, reference in zip(outputs, references, strict=True):
        rouge.score(reference, output)
        meteor_score([tokenise(reference).split()], tokenise(output).split(), wordnet=wordnet)
    print(json.dumps({"f1": f1, "seconds": seconds}))


def ratio(ours, theirs):
    return f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.1f} times as fast"


def main(home):
    file, warm_up = home / "template.jsonl", home / "warm-up.json"
    numnlg("show", "template", "--out", file, NUMNLG_HOME=home)
    warm_up.write_text(json.dumps([f"output {number}" for number in range(len(load_split()))]))
    first = numnlg("score", warm_up, "--metrics", "bertscore", NUMNLG_HOME=home)
    print(f"Embedding the references, once: {first.seconds:.0f} s, {first.megabytes:.0f} MB", flush=True)

    def ours(metrics):
        for scores in home.glob("cache/bertscore-*/scores"):
            shutil.rmtree(scores)
        return numnlg("score", file, "--metrics", metrics, "--per-example", "--json", NUMNLG_HOME=home)

    alone, together = ours("bertscore"), ours(FIVE)
    again = numnlg("score", file, "--metrics", "bertscore", NUMNLG_HOME=home)
    theirs = python(__file__, file)
    library = json.loads(theirs.stdout)
    found = [each["bertscore"] / 100 for each in json.loads(alone.stdout)["per_example"].values()]
    gap = max(abs(a - b) for a, b in zip(found, library["f1"], strict=True))
    print(f"BERTScore: {ratio(alone.seconds, library['seconds'])}")
    print(f"  largest difference on an example: {gap:.1e}; outputs scored before: {again.seconds:.1f} s")
    print(f"Five metrics: {ratio(together.seconds, theirs.seconds)}")
    print(f"  memory: {together.megabytes:.0f} MB against {theirs.megabytes:.0f} MB")


if len(sys.argv) > 1:
    libraries(sys.argv[1])
else:
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
