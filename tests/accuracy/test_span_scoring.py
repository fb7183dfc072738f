from numnlg.accuracy.span_scoring import ErrorSpan, Share, score_spans


def spans(*ranges, text="a", category="number"):
    return [ErrorSpan(text, first, last, category) for first, last in ranges]


def test_one_shared_token_is_a_match_and_tokens_are_counted_apart():
    score = score_spans(spans((2, 4), (9, 9)), spans((4, 7))).overall
    assert (score.recall, score.precision) == (Share(1, 2), Share(1, 1))
    assert (score.token_recall, score.token_precision) == (Share(1, 4), Share(1, 4))


def test_matching_is_greedy_in_file_order():
    gold = spans((1, 3), (4, 4))
    assert score_spans(gold, spans((1, 1), (3, 4))).overall.recall.count == 2
    assert score_spans(gold, spans((3, 4), (1, 1))).overall.recall.count == 1


def test_spans_of_other_texts_or_neighbouring_tokens_do_not_match():
    assert score_spans(spans((2, 2)), spans((2, 2), text="b") + spans((3, 3))).overall.recall.count == 0


def test_a_category_is_matched_again_on_its_own():
    gold = spans((1, 1), category="word") + spans((2, 2))
    scores = score_spans(gold, spans((1, 2)))
    assert scores.overall.recall == Share(1, 2)
    assert (scores.categories["number"].recall, scores.categories["word"].recall) == (Share(1, 1), Share(0, 1))


def test_nothing_submitted_has_no_precision():
    printed = score_spans(spans((1, 1)), []).to_json()
    assert (printed["recall"], printed["precision"]) == (0, None)
