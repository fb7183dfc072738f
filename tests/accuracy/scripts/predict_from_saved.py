"""Prints what the classifiers on stdin find in the argument, and whether that imported scikit-learn."""

import json
import sys

from numnlg.accuracy.classifiers import SentenceClassifiers

found = SentenceClassifiers.from_json(json.load(sys.stdin)).findings(sys.argv[1])
print(json.dumps([[finding.to_json() for finding in found], "sklearn" in sys.modules]))
