import pytest

from numnlg.tables import LINEARISATIONS, linear_facts, linearise
from numnlg_baselines.inputs import fit_source


def words(text):
    return len(text.split())


@pytest.mark.parametrize("representation", LINEARISATIONS)
def test_an_input_that_fits_is_the_linearisation(sample, representation):
    for table in sample.tables:
        source = fit_source(table, representation, words, 100_000)
        assert (source.text.split(), source.dropped) == (linearise(table, representation).split(), 0)


@pytest.mark.parametrize("representation", LINEARISATIONS)
@pytest.mark.parametrize("room", [5, 30, 80])
def test_an_input_never_passes_its_room(sample, representation, room):
    assert all(0 < words(fit_source(table, representation, words, room).text) <= room for table in sample.tables)


def test_whole_facts_are_cut_and_counted_and_every_kind_stays(small_table):
    facts = linear_facts(small_table, "data-ops")
    caption, value, maximum, difference = (facts[index] for index in (0, 1, 4, 7))
    expected = " ".join([caption, value, maximum, difference])
    source = fit_source(small_table, "data-ops", words, words(expected) + 3)
    assert (source.text, source.dropped) == (expected, 6)
