"""Saves a rater's first answer, given the key and the answer as JSON, and exits with the store still open."""

import json
import os
import sys

from numnlg.store import open_store
from numnlg.studies import save_answer

with open_store():
    save_answer(sys.argv[1], 0, json.loads(sys.argv[2]))
    os._exit(9)
