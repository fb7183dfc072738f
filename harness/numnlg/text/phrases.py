"""Noun phrases of a caption, found by what lies between them: function words, verbs and punctuation."""

import re

from numnlg.text.tokens import tokenise

_FUNCTION_WORDS = """
    a about above across after against all along also although among an and another any are as at be because been
    before being below between both but by can could did do does due during each either et al e.g i.e etc every except
    for from further had has have here how however if in into is it its itself just may might more most much neither
    no nor not of on once only onto or other others our out over per respectively same several should significantly
    since so some statistically such than that the their them then there these they this those though through thus to
    under unless until up upon us versus very via vs w w.r.t was we well were what when where whereas whether which
    while who whose will with within without would
"""
_VERBS = """
    according achieve achieved achieves adding applied applying are based compare compared compares comparing computed
    consider considered contain contains correspond corresponds denote denoted denotes described evaluate evaluated
    following gave give given gives highlighted include included includes including indicate indicated indicates
    indicating made marked means measured obtain obtained obtains outperform outperforms perform performed performs
    presented presents provide provided provides refer refers removing reported reports represent represents see show
    showing shown shows stand stands taken tested trained use used uses using varying
"""
_BOUNDARIES = frozenset((_FUNCTION_WORDS + _VERBS).split())
_PIECE = re.compile(r"[^\W_]+(?:[-.@'’_][^\W_]+)*|\S")


def noun_phrases(text: str) -> list[list[str]]:
    """The tokens of each distinct noun phrase, without its determiner.

    >>> noun_phrases("Parsing results on the news corpus, using 5-fold validation.")
    [['parsing', 'results'], ['news', 'corpus'], ['5', '-', 'fold', 'validation']]
    """
    phrases: list[list[str]] = [[]]
    for piece in _PIECE.findall(text.lower()):
        if piece in _BOUNDARIES or not piece[0].isalnum():
            phrases.append([])
        else:
            phrases[-1].append(piece)
    distinct = dict.fromkeys(" ".join(phrase) for phrase in phrases)
    return [tokenise(phrase) for phrase in distinct if any(map(str.isalpha, phrase))]
