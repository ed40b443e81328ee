from hypothesis import given
from hypothesis import strategies as st

from skilllint.server.document import PositionEncoder
from skilllint.server.text_edits import text_edits
from skilllint.syntax.text import BOM, Span
from tests.server.editor import covered, edited

TEXTS = st.lists(st.sampled_from(["a", "b ", "😀", "語", "\n", "\r\n", "\f", "\u2028"]), max_size=12).map("".join)


@given(TEXTS, TEXTS, st.sampled_from(["", BOM]))
def test_the_edits_turn_the_buffer_into_the_new_text(old, new, hidden):
    assert edited(old, text_edits(PositionEncoder(hidden + old), hidden + new, ())) == new


@given(st.lists(TEXTS, min_size=1, max_size=4), st.randoms())
def test_ranges_cover_their_text_in_whatever_order_they_are_asked_for(parts, random):
    text = "".join(parts)
    encoder = PositionEncoder(text)
    for index in random.sample(range(len(parts)), len(parts)):
        start = sum(map(len, parts[:index]))
        place = encoder.range(Span(start, start + len(parts[index])))
        assert covered(text, place) == parts[index]
        assert encoder.offset(place.start) == start
