"""`python -m numnlg`."""

from numnlg.cli import main

main()
