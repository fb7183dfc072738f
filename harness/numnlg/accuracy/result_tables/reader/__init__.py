"""The default reader. It proposes the possible readings of each claim, and ranks them with learned weights."""
