"""For readers that give one reading of each claim, and no probability: the verifier's result is the verdict.

The learned policy is fitted to the learned reader's probabilities, and says nothing about anybody else's readings.
"""

from collections.abc import Sequence

from numnlg.accuracy.findings import Verdict
from numnlg.accuracy.numbers import read_numbers
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import Amount
from numnlg.accuracy.result_tables.decide import Decision
from numnlg.accuracy.result_tables.evidence import Verified
from numnlg.accuracy.result_tables.forms import amount_in, amount_of
from numnlg.accuracy.result_tables.schema import Schema

_VERDICTS: dict[Outcome, Verdict] = {
    Outcome.HOLDS: "supported",
    Outcome.FAILS: "contradicted",
    Outcome.UNCLEAR: "unverifiable",
}


def decide_outright(verified: Sequence[Verified], _: Schema) -> list[Decision]:
    return [Decision(_VERDICTS[result.outcome], reading.alternatives[0][0], result) for reading, (result,) in verified]


def amounts_at(text: str, start: int, end: int) -> list[Amount]:
    """The numbers that these words state, with any sign, percent sign or suffix that stands outside them."""
    found = [amount_of(number) for number in read_numbers(text) if number.start < end and start < number.end]
    return found or [amount for amount in [amount_in(text[start:end])] if amount]
