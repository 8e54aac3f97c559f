"""From the terminal's bytes to keys and clicks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from hoptui.tui.link.driver import _messages
from hoptui.tui.link.splitter import PASTE_END, PASTE_START, Splitter

ESC = "\x1b"
REPLY = "\x1b[12;40R"
WHOLE = ["q", "é", "\r", "\x1b[A", "\x1bOP", REPLY, "\x1b[<0;3;4M", "\x1b[?2026;2$y"]
PASTES = st.text("q\x1b[A\r", max_size=5).map(lambda text: PASTE_START.decode() + text)
OLD_REPORTS = st.binary(min_size=3, max_size=3).map(lambda three: b"\x1b[M" + three)
SGR_REPORTS = st.builds(
    "\x1b[<{};{};{}{}".format,
    st.integers(0, 255),
    st.integers(-9, 3000),
    st.integers(-9, 3000),
    st.sampled_from("Mm"),
).map(str.encode)
REPORTS = OLD_REPORTS | SGR_REPORTS


def split(*arrivals, reply_due=False):
    """The pieces, where each arrival is some bytes and the seconds of silence after them."""
    splitter = Splitter()
    pieces = []
    now = 0.0
    for data, silence in arrivals:
        pieces += splitter.feed(data, now, reply_due)
        for _ in range(10):  # the driver looks again and again while it waits
            now += silence / 10
            pieces += splitter.feed(b"", now, reply_due)
    return pieces


def cut_anywhere(data, stream, silences):
    arrivals = []
    while stream:
        cut = data.draw(st.integers(1, len(stream)))
        arrivals.append((stream[:cut], data.draw(st.sampled_from(silences))))
        stream = stream[cut:]
    return arrivals


def events_of(pieces):
    return [event for piece in pieces for event in _messages(piece)]


def keys_of(pieces):
    return [event.key for event in events_of(pieces) if isinstance(event, events.Key)]


@given(st.lists(st.sampled_from(WHOLE) | PASTES, max_size=6), st.data())
def test_pieces_come_out_whole_however_the_link_cuts_them(pieces, data):
    stream = b""
    for piece in map(str.encode, pieces):
        stream += piece
        if piece.startswith(PASTE_START):
            stream += PASTE_END
    silences = [0.01]
    if b"O" not in stream:  # Esc and then a late O are two keys
        silences.append(0.3)
    assert split(*cut_anywhere(data, stream, silences), reply_due=True) == pieces


@pytest.mark.parametrize("place", range(3))
def test_no_value_of_a_byte_in_an_old_report_is_a_key(place):
    for value in range(256):
        three = bytearray(b"@qq")
        three[place] = value
        report = b"\x1b[M" + three
        stream = report + report + "é".encode()
        for cut in range(len(stream)):
            pieces = split((stream[:cut], 0.15), (stream[cut:], 0), reply_due=True)
            assert keys_of(pieces) == ["é"]


@settings(max_examples=500)
@given(st.lists(REPORTS, min_size=1, max_size=3), st.data())
def test_while_a_reply_is_due_no_byte_of_a_report_is_a_key(reports, data):
    stream = b"n".join(reports)
    arrivals = cut_anywhere(data, stream, [0, 0.15, 1.9])
    pieces = split(*arrivals, reply_due=True)
    assert keys_of(pieces) == ["n"] * (len(reports) - 1)
    assert pieces == split((stream, 0))


@settings(max_examples=500)
@given(REPORTS, st.data())
def test_a_report_that_comes_after_its_esc_was_taken_for_a_key_still_works(report, data):
    between = data.draw(st.sampled_from([b"", REPLY.encode()]))
    arrivals = cut_anywhere(data, report[1:], [0, 0.15, 0.8])
    pieces = split((b"\x1b", 0.15), (between, 0), *arrivals, (b"n", 0))
    pieces = [piece for piece in pieces if piece != REPLY]
    assert pieces == [ESC, *split((report, 0)), "n"]


@given(REPORTS, st.data())
def test_a_report_survives_a_stall_of_a_minute_anywhere(report, data):
    cut = data.draw(st.integers(1, len(report) - 1))
    pieces = split((report[:cut], 60), (report[cut:] + b"n", 0))
    assert [piece for piece in pieces if piece != ESC] == [*split((report, 0)), "n"]


@pytest.mark.parametrize(
    ("three_bytes", "kind", "place"),
    [
        (b" !!", events.MouseDown, (0, 0)),
        (b" \x84*", events.MouseDown, (99, 9)),
        (b" \xc3\xa9", events.MouseDown, (162, 136)),  # as UTF-8, these two would be one letter
        (b"@\xff*", events.MouseMove, (222, 9)),
        (b"#\x84*", events.MouseUp, (99, 9)),
        (b"`\x84*", events.MouseScrollUp, (99, 9)),
        (b"a\x84*", events.MouseScrollDown, (99, 9)),
    ],
)
def test_an_old_report_is_a_mouse_event(three_bytes, kind, place):
    (event,) = events_of(split((b"\x1b[M" + three_bytes, 0)))
    assert type(event) is kind
    assert (event.screen_x, event.screen_y) == place


def test_an_old_report_from_past_column_223_is_dropped():
    assert split((b"\x1b[M \x00*", 0)) == []


@pytest.mark.parametrize("keys", ["[", "[[[", "[n", "[A", "[M", "[<", "[<<", "M"])
@pytest.mark.parametrize("pause", [0.2, 5])
def test_keys_that_look_like_the_start_of_a_report_are_not_lost(keys, pause):
    typed = [(key.encode(), 0.2) for key in keys]
    assert split((b"\x1b", pause), *typed, (b"", 5)) == [ESC, *keys]


def test_esc_is_told_from_alt_by_the_gap_after_it():
    assert split((b"\x1bq\x1b\x7f\x1b\x1b[An", 0)) == ["n"]
    assert split((b"\x1b", 0.01)) == []
    assert split((b"\x1b", 0.1), (b"q\x1b\x1b[1;1R", 0)) == [ESC, "q", ESC, "\x1b[1;1R"]


def test_a_broken_sequence_or_paste_does_not_block_the_keys_for_ever():
    assert split((b"\x1b[1", 5), (b"q", 0)) == ["q"]
    assert split((PASTE_START + b"a", 60), (b"q\x03", 0)) == ["\x03"]
