"""Invented tables. The reader has learned from no text about them."""

import pytest

from numnlg.accuracy.result_tables.corpus.sources import missing_files
from numnlg.tables.reading import read_table

_TABLES = {
    "qa": """Table 2: Question answering on three benchmarks. † marks a significant gain over Scanner (p < 0.05).

| Model | Recipes EM | Recipes F1 | Chats EM | Chats F1 | Patents EM | Patents F1 | Params |
|---|---|---|---|---|---|---|---|
| Overlap baseline | 41.2 | 50.3 | 30.1 | 38.8 | 22.0 | 31.5 | – |
| Scanner | 55.6 | 63.9 | 44.7 | 52.0 | 39.3 | 47.1 | 110M |
| BlendReader | 60.4 | 68.2 | 49.5 | 57.3 | 46.8 | 55.9 | 440M |
| LeapNet (ours) | 64.1† | 72.5† | 52.3† | 60.6† | 45.2 | 54.4 | 220M |
| Human | 80.0 | 88.1 | 75.2 | 83.0 | 70.4 | 79.9 | – |
""",
    "speech": """| System | Clean WER | Noisy WER | Time (s) |
|---|---|---|---|
| Sphinx | 12.4 | 28.0 | 30 |
| Listener | 4.8 | 11.2 | 90 |
| Murmur | 5.1 | 9.6 | 120 |
| Proposed | 4.2 | 8.4 | 45 |
""",
    "parts": """| Model | Accuracy | P/R |
|---|---|---|
| Alder | 0.712 ± 0.03 | 81/79 |
| Birch | 0.745 ± 0.01 | 80/84 |
| # Examples | 1200 | 900 |
""",
    "blocks": """| Dataset | Model | BLEU |
|---|---|---|
| Small | Alder | 20.1 |
| Small | Birch | 22.4 |
| Large | Alder | 30.5 |
| Large | Birch | 31.0 |
""",
    "depth": """| Layers | F1 | Recall |
|---|---|---|
| 1 | 70.0 | 60.0 |
| 2 | 72.0 | 65.0 |
| 3 | 75.0 | 63.0 |
""",
}


@pytest.fixture(scope="session")
def tables():
    return {name: read_table(source) for name, source in _TABLES.items()}


@pytest.fixture
def corpus_data(real_data):
    if missing := missing_files():
        pytest.skip(f"needs {', '.join(missing)} in NUMNLG_DATA")
