from hypothesis import given
from hypothesis import strategies as st

from hoptui.tui.link.splitter import PASTE_END, PASTE_START, Splitter

WHOLE = ["q", "é", "\r", "\x1b[A", "\x1bOP", "\x1b[12;40R", "\x1b[<0;3;4M", "\x1b[?2026;2$y"]
PASTES = st.text("q\x1b[A\r", max_size=5).map(lambda text: PASTE_START + text)


@given(st.lists(st.sampled_from(WHOLE) | PASTES, max_size=6), st.data())
def test_pieces_come_out_whole_however_the_link_cuts_them(pieces, data):
    text = "".join(piece + PASTE_END * piece.startswith(PASTE_START) for piece in pieces)
    splitter, found, now = Splitter(), [], 0.0
    while text:
        cut = data.draw(st.integers(1, len(text)))
        found += splitter.feed(text[:cut], now, reply_due=True)
        text, now = text[cut:], now + 0.01 + 0.3 * (text[cut:][:1] != "O")
        found += splitter.feed("", now, reply_due=True)
    assert found == pieces


def test_esc_is_told_from_alt_by_the_gap_after_it():
    splitter = Splitter()
    assert splitter.feed("\x1bq\x1b\x7f\x1b\x1b[An", now=0) == ["n"]
    assert splitter.feed("\x1b", now=1) == []
    assert splitter.feed("", now=1.1) == ["\x1b"]
    assert splitter.feed("q\x1b\x1b[1;1R", now=1.2) == ["q", "\x1b", "\x1b[1;1R"]


def test_a_broken_sequence_or_paste_does_not_block_the_keys_for_ever():
    splitter = Splitter()
    assert splitter.feed("\x1b[1", now=0) + splitter.feed("q", now=5) == ["q"]
    assert splitter.feed(PASTE_START + "a", now=6) + splitter.feed("q\x03", now=60) == ["\x03"]
