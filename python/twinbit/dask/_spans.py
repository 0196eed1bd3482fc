"""Cuts a result into chunks, and finds what each needs of the input's, an axis at a time."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

#: From a range of the result along one axis to the range of the input that it depends on.
Needs = Callable[[range], range]


@dataclass(frozen=True, slots=True)
class Piece:
    """What a window takes from one of the input's chunks."""

    chunk: int
    in_chunk: slice
    in_window: slice
    share: float  #: Of the chunk.


@dataclass(frozen=True, slots=True)
class Span:
    """One of the result's chunks, along one axis."""

    outputs: range
    window: range
    pieces: tuple[Piece, ...]


def result_chunks(chunks: Sequence[int], size: int, needs: Needs) -> tuple[int, ...]:
    """Chunks for `size` outputs, so that neither they nor their windows outgrow the input's."""
    inputs = len(needs(range(size)))
    if size != sum(chunks) or size != inputs:
        step = min(max(chunks), -(-max(chunks) * size // inputs))
        chunks = [min(step, size - start) for start in range(0, size, step)]
    reach = len(needs(range(size // 2, size // 2 + 1))) // 2
    return tuple(_joined(chunks, max(reach * min(size, inputs) // inputs, 1)))


def spans_of(outputs: Sequence[int], inputs: Sequence[int], needs: Needs) -> tuple[Span, ...]:
    """For each of the chunks `outputs`, where its window lies in the chunks `inputs`."""
    edges = [0, *itertools.accumulate(inputs)]
    spans = []
    for begin, end in itertools.pairwise([0, *itertools.accumulate(outputs)]):
        window = needs(range(begin, end))
        spans.append(Span(range(begin, end), window, tuple(_pieces(window, edges))))
    return tuple(spans)


def _joined(chunks: Sequence[int], least: int) -> Iterator[int]:
    # Chunks smaller than the halo would each depend on many others, and redo their work.
    run = 0
    for chunk in chunks:
        run += chunk
        if run >= least:
            yield run
            run = 0
    if run > 0:
        yield run


def _pieces(window: range, edges: Sequence[int]) -> Iterator[Piece]:
    first = bisect.bisect_right(edges, window.start) - 1
    for chunk in range(first, bisect.bisect_left(edges, window.stop)):
        start, stop = edges[chunk], edges[chunk + 1]
        begin, end = max(start, window.start), min(stop, window.stop)
        if begin < end:
            yield Piece(
                chunk,
                in_chunk=slice(begin - start, end - start),
                in_window=slice(begin - window.start, end - window.start),
                share=(end - begin) / (stop - start),
            )
