"""Each kind of claim, true and false. Brackets mark all that the box score contradicts."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from numnlg.accuracy.box_scores import BoxScoreChecker
from numnlg.accuracy.box_scores.reading import read_report

VERIFIED = BoxScoreChecker.train("verified")

CLAIMS = {
    "counts": """
        Milo Ashgrove had 31 points , four rebounds , six dimes and a pair of steals in 38 minutes .
        Milo Ashgrove had 31 points , [five] boards , [a] block and a [trio] of steals over [36] minutes .
        Dario Quillen put up an 18 - point , [11] - rebound night with three blocked shots .
        Felix Marlowe sank [five] three - pointers and had no blocks .
        Jonas Whitlock pulled down [four] offensive rebounds .
        Casper Thorne chipped in [13] .
        Milo Ashgrove scored 12 points in the fourth quarter .
        Milo Ashgrove scored 12 of his 31 points late .
        Ennis Vale was two points shy of ten .
        The Bulls got [21] points and four rebounds from Lucan Drexel .
        Anton Reyes and Felix Marlowe combined for 49 points .
        Anton Reyes and Felix Marlowe combined for [50] points .
        Anton Reyes and Felix Marlowe each had [27] points .
        Reyes and Marlowe starred , with the former adding three steals and the latter [five] assists .
        Felix Marlowe matched Reyes 's energy and added three rebounds .
        It was the first time Ennis Vale has [surpassed] the 20 - point mark .
    """,
    "other games": """
        Milo Ashgrove is averaging 22 points and 7 rebounds .
        Milo Ashgrove had 31 points . He 's combined for 60 points over his last two games .
        Milo Ashgrove was coming off a 40 - point , 9 - rebound effort .
        The Bulls were coming off a 120 - 111 overtime win over the Hawks on Sunday .
        The Suns will host the Hawks on Friday , while the Bulls travel to Miami on Monday .
        The Bulls have won six of their last nine games .
        They 're home again on Friday .
    """,
    "turned round": """
        The Suns were out - shot by the Bulls .
        The Bulls were [out - shot] by the Suns .
        Milo Ashgrove failed to record a double - double .
        The Suns trailed for the entire second half .
    """,
    "shooting": """
        Milo Ashgrove scored 31 points ( 11 - 20 FG , 3 - 7 3Pt , 6 - 8 FT ) .
        Milo Ashgrove scored 31 points ( [12] - 20 FG , 3 - [8] 3Pt , 6 - 8 FT ) .
        Marlowe went 8 - for - 15 from the floor and [5] - for - 8 from beyond the arc .
        Marlowe had 22 points on 8 - of - [16] shooting , including 4 - of - 8 shooting from deep .
        Anton Reyes hit [6] of 6 from the charity stripe and 2 of 4 from three while resting .
        Milo Ashgrove went 6 - for - 8 from the [three - point] line .
        Jonas Whitlock shot [60] percent from the field .
        The Bulls went 41 - of - [80] from the field .
    """,
    "names": """
        Tobin Larkspur , Jr had 14 points and [nine] assists .
        RJ Okoro-Finch had [seven] points .
        R.J. Okoro - Finch had [seven] points .
        Tob Larkspur had [15] points .
        Jonas Whittlock had [16] points .
        Vale had nine points and six rebounds .
        Vale had eight points and seven rebounds .
        [Hugo Pemberton] had 22 points on 8 - of - 15 shooting .
        [Barnaby Crouch] had 22 points and [four] rebounds .
        [Perry Nightingale] had 44 points .
        The Suns were without Perry Nightingale ( knee ) .
        The Suns played [without] Milo Ashgrove .
    """,
    "pronouns": """
        Anton Reyes had 27 points . He also had [nine] assists .
        Anton Reyes had 27 points . The veteran guard had 31 points .
        Anton Reyes had 27 points , while the Suns had 39 rebounds .
        The Suns had a hard night . They shot [55] percent from the field .
        The Suns had a hard night . They were led by [Anton Reyes] .
        The visitors shot 49 percent from the field .
    """,
    "teams of players": """
        The Bulls were led by Anton Reyes .
        The [Suns] were led by Anton Reyes .
        Milo Ashgrove led the way for [Chicago] with 31 points .
        Milo Ashgrove scored 31 points for the [Lakers] .
        Milo Ashgrove scored 31 points against the Bulls .
        The Bulls were led by the duo of Anton Reyes and [Milo Ashgrove] .
        For the [Bulls] , Dario Quillen had 18 points .
    """,
    "roles": """
        Lucan Drexel had 20 points off the bench .
        Felix Marlowe had 22 points [off the bench] .
        Coming [off the bench] , Felix Marlowe had 22 points .
        Lucan Drexel had 20 points in a [starting] role .
        Felix Marlowe had 22 points , while Lucan Drexel had 20 points off the bench .
        The Bulls got a lift from their bench . Lucan Drexel led the way with 20 points .
        The Bulls got a lift from their bench . [Felix Marlowe] led the way with 22 points .
    """,
    "ranks": """
        Anton Reyes led the team with a team - high 27 points .
        Felix Marlowe [led] the Bulls with 22 points .
        The Bulls were [paced] by Felix Marlowe .
        Jonas Whitlock led the Bulls with 13 rebounds .
        Anton Reyes [led] the team in rebounding .
        Anton Reyes [led] all scorers .
        Anton Reyes had a [game - high] 27 points and a game - high three steals .
        Lucan Drexel led the second unit with 20 points .
        Oren Castellan [led] the bench with seven points .
        Felix Marlowe [led the bench] with 22 points .
        Felix Marlowe was second on the team .
        Jonas Whitlock finished [second] on the team .
        Felix Marlowe had 22 points . Anton Reyes was [right behind him] .
        Anton Reyes had 27 points . Felix Marlowe was right behind him .
    """,
    "double figures": """
        Anton Reyes had 27 points . Felix Marlowe was the [only other] starter in double figures .
        Reyes and Marlowe starred . Jonas Whitlock was the only other starter in double figures .
        Hugo Pemberton was the only other starter in [double figures] .
        Marlowe and Pemberton were the only other starters in [double figures] .
        The Bulls had four players in double figures .
        [Five] players scored in double digits for Phoenix .
        Anton Reyes had a triple - double and Jonas Whitlock a double - double .
        Jonas Whitlock had a [triple - double] .
        Felix Marlowe had 22 points . It was his [second double - double] in a row .
        Ennis Vale had a near double - double .
        Oren Castellan had a [near double - double] .
    """,
    "team statistics": """
        The Bulls shot 43 percent from long range , while the Suns shot [45] percent from the floor .
        The Bulls held the Suns to 49 percent shooting and [30] percent from deep .
        The Bulls forced the Suns into [17] turnovers , while committing 11 of their own .
        The Bulls shot 55 percent , while the [Bulls] shot 49 percent overall and 38 percent from deep .
        The Bulls shot over 50 percent from the field .
        Chicago had [25] assists to 11 turnovers .
        The Bulls out - rebounded the Suns 45 - [40] .
        Rebounding was key for the Bulls , who won that battle , [44] - 39 .
        The Suns were the [superior] shooters .
        The Bulls ( 22 - 16 ) and the Suns ( 12 - [24] ) met .
        The Bulls improved to [23] - 16 .
    """,
    "scores": """
        The Chicago Bulls defeated the Phoenix Suns , 104 - 98 , at the United Center in Chicago on Tuesday .
        The Bulls beat the Suns 104 - [99] .
        The Suns lost to the Bulls 98 - 104 .
        The Bulls came away with a [10] - point win .
        The Suns outscored the Bulls 30 - [20] in the first quarter .
        The Bulls outscored the Suns 55 - 46 in the second half .
        The Bulls [out - scored] the Suns 49 - 52 in the first half .
        The [Bulls] outscored the [Suns] 30 - 21 in the opening period .
        The Suns took a 52 - [47] lead into halftime .
        The Bulls outscored the Suns by [nine] in the third quarter .
        The Bulls had a [35] - point third quarter .
        The Bulls went on a 12 - 2 run in the third quarter .
        The Bulls won in [overtime] .
        The Bulls defeated the Suns 104 - [0] .
        The Suns had a three - point lead at halftime .
        It was a [one] - point game at the end of the third quarter .
    """,
    "outcome": """
        The Suns [defeated] the Bulls 104 - 98 .
        The Bulls defeated the [Bulls] 104 - 98 .
        The [Suns] defeated the Suns 104 - 98 .
        The Bulls defeated the [Hawks] 104 - 98 .
        The Bulls defeated the [host] Suns on [Monday] at [TD Garden] .
        The Bulls defeated the visiting Suns in front of their home crowd .
        The Bulls picked up a [road] win .
        The [Suns] were able to prevail .
        The Suns were not able to prevail .
        Milo Ashgrove had 31 points in the [win] .
        The Suns will look to bounce back , while the Bulls will look to keep rolling .
        The Bulls will look to [bounce back] .
        The Suns will look to continue their [winning] ways .
        The Suns have now [won three] straight .
        The Suns have won [15] of their last 20 games .
    """,
    "game flow": """
        The Bulls led for the [entirety] of the second half .
        The Bulls were able to pull away in the second half .
        The Bulls got off to a [hot start] in the first quarter .
        The Bulls led by as many as 14 .
    """,
}


def marked(game):
    text = game.text
    for finding in reversed(VERIFIED.predict(game)):
        text = f"{text[: finding.start]}[{finding.text}]{text[finding.end :]}"
    return text


@pytest.mark.parametrize("kind", CLAIMS)
def test_marks_exactly_what_the_box_score_contradicts(game, kind):
    texts = [line.strip() for line in CLAIMS[kind].strip().split("\n")]
    assert [marked(game(text)) for text in texts] == texts


@pytest.mark.parametrize(
    ("text", "category", "correction", "cell"),
    [
        ("Milo Ashgrove had five rebounds .", "number", "four", ("Milo Ashgrove", "REB", "4")),
        ("The Bulls won on Monday .", "name", "Tuesday", ("Bulls", "DATE", "Tuesday 2017-01-10")),
        ("The Suns were led by Anton Reyes .", "name", "Bulls", ("Anton Reyes", "TEAM", "Bulls")),
        ("Silas Vale had 22 points on 8 - of - 15 shooting .", "name", "Felix Marlowe", ("Silas Vale", "PTS", "9")),
        ("Jonas Whitlock was second on the team .", "number", "fourth", ("Jonas Whitlock", "PTS", "15")),
        ("The Suns defeated the Bulls .", "word", "lost to", ("Bulls", "PTS", "104")),
    ],
)
def test_a_contradiction_has_its_correction_and_its_cell(game, text, category, correction, cell):
    (finding,) = VERIFIED.predict(played := game(text))
    table = played.box_score.table
    row, column = finding.cells[0]
    assert (finding.verdict, finding.category, finding.correction) == ("contradicted", category, correction)
    assert (*table.row_headers[row], *table.column_headers[column], table.rows[row][column].text) == cell


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        (
            "The Suns will travel to Miami to play the Heat on Friday .",
            "next venue, next city, next opponent, next day",
        ),
        ("The Bulls have won six of their last nine games .", "streak"),
        ("Anton Reyes is averaging 20 points .", "average"),
        ("The Bulls were led by Anton Reyes . Dario Quillen added 18 points .", "change of side"),
        ("The Bulls continue to struggle .", "form"),
        ("There were nine ties .", "game flow"),
    ],
)
def test_what_the_box_score_cannot_decide_is_left_open(game, text, topics):
    claims = sorted(read_report(game(text))[-1].open_claims, key=lambda claim: claim.words.start)
    assert ", ".join(claim.topic for claim in claims) == topics


FRAGMENTS = sorted(
    {
        " ".join(words[start : start + 3])
        for listing in CLAIMS.values()
        for words in [listing.replace("[", "").replace("]", "").split()]
        for start in range(len(words))
    }
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=10))
def test_any_jumble_of_words_gives_separate_findings_that_rest_on_cells(game, fragments):
    played = game(" ".join(fragments))
    end = 0
    for finding in VERIFIED.predict(played):
        assert end <= finding.start < finding.end
        assert finding.text == played.text[finding.start : finding.end]
        assert finding.cells and all(played.box_score.table.rows[row][column] for row, column in finding.cells)
        end = finding.end
