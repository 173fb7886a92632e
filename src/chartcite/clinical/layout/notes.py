"""A chart's sentences, each with exact offsets, its heading, and what it says as it is laid out."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count

from chartcite.clinical.layout.blocks import RULES, Block, breaks_in, lines_of
from chartcite.clinical.layout.boxes import box_pattern, read_boxes, settle_lone_ticks
from chartcite.clinical.layout.forms import read_forms
from chartcite.clinical.layout.grids import rejoin_grids
from chartcite.clinical.layout.headings import Heading, find_headings
from chartcite.clinical.layout.markers import LIST_MARKER, hides_list, settle_list_numbers, without_marker
from chartcite.clinical.layout.masks import masked
from chartcite.clinical.layout.sections import is_section_name, is_table_row
from chartcite.clinical.layout.sentences import MAX_SENTENCE_CHARS, cut_into_sentences
from chartcite.clinical.layout.signs import settle_signs, with_signs_in_words
from chartcite.clinical.layout.tables import read_tables
from chartcite.clinical.layout.wraps import join_wraps
from chartcite.clinical.rules import pattern, word_set
from chartcite.clinical.tokens import one_line
from chartcite.data.records import BlockKind, Note, Sentence

_FOOTNOTE_MARK = re.compile(r"(?<=[a-z]\.)[*†‡]$")
_HYPHEN_AT_LINE_END = re.compile(r"\b([A-Za-z]+)-[ \r]*\n\s*(?=[A-Z])")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]+)-[ \x1f]*[\r\n]\s*(?=[a-z])")
_NAKED_DECIMAL = re.compile(r"(?<!\S)\.(?=\d+ ?[a-zA-Zµ])")
_DASH_BEFORE_DOSE = re.compile(r"(?<=[A-Za-z]{4}) ?[-–—](?=[\d.]+ ?(?:mg|mcg|units)\b(?!/d?L))")


def split_notes(notes: Sequence[Note]) -> tuple[Sentence, ...]:
    """Every sentence of a chart, oldest note first. Given spans keep their ids; others are numbered from "1"."""
    given = {span.id for note in notes for span in note.spans}
    free_ids = (name for name in map(str, count(1)) if name not in given)
    ordered = sorted(notes, key=lambda note: note.date or datetime.date.min)
    return tuple(sentence for note in ordered for sentence in _sentences(note, free_ids))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of any text, without the white space around it."""
    return [(piece.start, piece.end) for piece in _in_order(*_read(text, ()))]


def _sentences(note: Note, free_ids: Iterator[str]) -> Iterator[Sentence]:
    pieces, skipped = _read(note.text, [(span.start, span.end) for span in note.spans])
    everything = _in_order(pieces, skipped)
    ids = dict(zip((id(piece) for piece in everything), [span.id for span in note.spans] or free_ids, strict=False))
    by_start = {piece.start: ids[id(piece)] for piece in pieces}
    headings = dict(zip(map(id, pieces), find_headings(pieces), strict=True))
    for piece in pieces:  # What still shows marks of a layout that was not understood is not drafted.
        if piece.is_open and pattern(RULES, "unread_marks", "{}").search(without_marker(piece.text)):
            piece.withheld = "unclear"
    for piece, paragraph in zip(everything, accumulate(piece.breaks > 1 for piece in everything), strict=True):
        heading = headings.get(id(piece), Heading())
        needs = [by_start[other.start] for other in piece.needs if other.start in by_start]
        yield Sentence(
            id=ids[id(piece)],
            note_id=note.note_id,
            start=piece.start,
            end=piece.end,
            text=note.text[piece.start : piece.end],
            date=note.date,
            heading=one_line(heading.text),
            heading_id=None if heading.holder is None else ids[id(pieces[heading.holder])],
            is_heading=heading.alone,
            statement=_under(heading, piece.statement) if piece.statement else _statement(piece.text),
            block=_kind(piece),
            paragraph=paragraph,
            opens_line=piece.breaks > 0,
            section=heading.kind,
            needs=(*needs, *(ids[id(pieces[outer])] for outer in heading.above)),
            withheld=piece.withheld,
        )


def _under(heading: Heading, row: str) -> str:
    """The directions printed with a stopped drug are no order."""
    return row.partition("; Directions: ")[0] if heading.kind in ("discontinued drugs", "held drugs") else row


def _kind(piece: Block) -> BlockKind:
    if piece.kind != "prose":
        return piece.kind
    return "row" if is_table_row(piece.text) else "item" if LIST_MARKER.match(piece.text) else "prose"


def _read(text: str, spans: Sequence[tuple[int, int]]) -> tuple[list[Block], list[Block]]:
    """A block for each sentence, and those for the masked stretches that lie outside every sentence."""
    note, skipped = masked(text)
    boxes = box_pattern(note)
    lines = lines_of(note)
    settle_lone_ticks(lines)
    blocks = read_forms(read_tables(rejoin_grids(lines, note), note), note)
    settle_list_numbers(blocks)
    settle_signs(blocks)
    blocks = join_wraps(blocks, note, boxes)
    blocks = read_boxes(blocks, boxes, note) if boxes else blocks
    if spans:
        return _placed(_given(spans, blocks, skipped, note), note), []
    pieces = _placed([piece for block in blocks for piece in _cut(block)], note)
    starts = [piece.start for piece in pieces]
    outside = [
        block for block in skipped if not (at := bisect_right(starts, block.start)) or pieces[at - 1].end <= block.start
    ]
    return pieces, [block for at, block in enumerate(outside) if not at or outside[at - 1].end <= block.start]


def _cut(block: Block) -> Iterator[Block]:
    if block.is_open or len(block.text) > MAX_SENTENCE_CHARS:
        withheld = block.withheld or (None if block.is_open else "unclear")
        for start, end in cut_into_sentences(block.text):
            text = block.text[start:end]
            yield Block(
                block.start + start,
                block.start + end,
                text,
                withheld=withheld or ("unclear" if hides_list(text) else None),
            )
    elif any(map(str.isalnum, block.text)):
        yield block


def _given(
    spans: Sequence[tuple[int, int]], blocks: Sequence[Block], skipped: Sequence[Block], note: str
) -> list[Block]:
    """Sentences that came with the note take the reading of the block that they fill, or are withheld with it."""
    pieces, starts = [], [block.start for block in blocks]
    for start, end in spans:
        text = note[start:end]
        at = bisect_right(starts, end - len(text.lstrip()))
        piece = Block(start, end, text)
        if not text.strip():
            piece.text, piece.withheld = (
                ".",
                next((one.withheld for one in skipped if one.start < end and start < one.end), None),
            )
        elif at and text.strip() == blocks[at - 1].text:
            piece = replace(blocks[at - 1], start=start, end=end)
        elif at and start < blocks[at - 1].end:
            piece.withheld = blocks[at - 1].withheld
        pieces.append(piece)
    return pieces


def _placed(pieces: list[Block], note: str) -> list[Block]:
    """With the line breaks and the indentation before each."""
    done = 0
    for at, piece in enumerate(pieces):
        gap = note[done : piece.start]
        is_under_title = (
            at < 2 or pieces[at - 1].breaks > 1 or pieces[at - 1].text.isupper() or pieces[at - 1].text.endswith(":")
        )
        is_joined = is_under_title or piece.kind == "row" or is_section_name(pieces[at - 1].text)
        piece.breaks = _ruled_or_blank(gap, is_joined=is_joined) if at else 2
        piece.indent = gap[len(gap.rstrip(" \t\xa0")) :] if piece.breaks else ""
        done = piece.end
    return pieces


def _ruled_or_blank(gap: str, *, is_joined: bool) -> int:
    """A rule under a heading or between rows parts no paragraphs. One after a list does."""
    return breaks_in(gap) - (1 if is_joined and gap.strip() and breaks_in(gap) > 1 else 0)


def _in_order(pieces: list[Block], skipped: list[Block]) -> list[Block]:
    return sorted([*pieces, *skipped], key=lambda piece: piece.start) if skipped else pieces


def _statement(text: str) -> str:
    prefixes, hyphenated = word_set(RULES, "prefixes"), word_set(RULES, "hyphenated")
    text = _BROKEN_WORD.sub(lambda word: word[1] + "-" * (word[1].lower() in hyphenated), text)
    text = _HYPHEN_AT_LINE_END.sub(lambda word: f"{word[1]}-" if word[1].lower() in prefixes else word[0], text)
    text = _FOOTNOTE_MARK.sub("", text)
    text = _DASH_BEFORE_DOSE.sub(" ", without_marker(with_signs_in_words(one_line(text))))
    return _NAKED_DECIMAL.sub("0.", text)
