from chartcite.components.chart_cache import ChartCache
from chartcite.data.records import Case, Message, Note


def test_past_the_limit_the_chart_used_longest_ago_is_made_again():
    cache, made = ChartCache(3), []
    for name in "abacab":
        cache.get(Case(Message("m", "?"), (Note(name, "Text."),)), lambda name=name: made.append(name) or [1, 2])
    assert made == list("abcb")
