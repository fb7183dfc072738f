"""Reads a file under a cap on memory and processor time. The arguments are the name of a function here, and the file.

The functions import what they need, so that the caps count the imports too.
"""

import json
import resource
import sys
from pathlib import Path


def outputs(path):
    import numnlg

    print(len(numnlg.read_outputs(path, numnlg.load_split("sample"), clean=True).ids), "read")


def table(path):
    from numnlg.tables.reading import read_table

    read_table(path)


def paper(path):
    from numnlg.papers import check_paper, read_paper

    print(len(check_paper(read_paper(path)).paper.tables), "tables read")


def batch(path):
    from numnlg.tables.batch import read_batch

    read_batch(path)


def check(path):
    import numnlg

    first = numnlg.load_split("sample").tables[0]
    print(len([numnlg.check(first, text) for text in json.loads(Path(path).read_bytes())]), "checked")


def main(reader, path):
    resource.setrlimit(resource.RLIMIT_AS, (800_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
    from numnlg import InputError

    try:
        globals()[reader](path)
    except InputError as error:
        print(error)


main(*sys.argv[1:])
