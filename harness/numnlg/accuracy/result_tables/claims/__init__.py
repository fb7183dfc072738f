"""One unit for each kind of claim: it finds its claims in a clause, and verifies them against the table."""
