"""An import from start to end: find the files, read each, save what is good and name what is not."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from amber.client import Memory
from amber.errors import AmberError
from amber.importing.lineage import Lineage
from amber.importing.reader import Options, Reader
from amber.importing.records import Note, Problem, Reading, Record
from amber.importing.saving import Outcome, Saver
from amber.importing.sources import Source, find_sources

# The report counts everything, and lists only this many of each kind.
LISTED = 1000


@dataclass
class Report:
    saved: int = 0
    repeats: int = 0  # already in memory
    refused: int = 0
    spaces: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Import:
    """`on_problem` hears of every bad record, and `on_progress` of the share of the bytes read so far."""

    def __init__(
        self,
        paths: Iterable[Path],
        options: Options,
        on_problem: Callable[[Problem], None] = lambda _: None,
        on_progress: Callable[[Report, float], None] = lambda *_: None,
    ):
        self.report = Report()
        self._found = [found for path in paths for found in find_sources(path, options.format)]
        self._options = options
        self._on_problem = on_problem
        self._on_progress = on_progress

    def preview(self) -> Iterator[Record]:
        """What would be saved. The database has not seen it, and may still refuse some."""
        for record in self._records():
            self._count(record.fields["space"], repeat=False)
            yield record

    def run(self, memory: Memory) -> Report:
        with Saver(memory) as saver, closing(Lineage(memory, saver.drain)) as lineage:
            for record in self._records():
                item = record.fields
                if source := str(item.pop("amber_id", "")):
                    if lineage.is_here(source, item):
                        self._count(item["space"], repeat=True)
                        continue
                    if not lineage.translate(source, item):
                        self._tell(Note("some links to earlier memories were dropped, since those were not imported"))
                    item["allow_truncation_marker"] = True  # It passed that check once, or was excused from it.
                saver.add(item, partial(self._settle, record, source, lineage))
            saver.drain()
        return self.report

    def _records(self) -> Iterator[Record]:
        total = sum(found.size or 0 for found in self._found if isinstance(found, Source)) or 1
        done = 0
        for found in self._found:
            if not isinstance(found, Source):
                self._tell(found)
                continue
            reader, is_empty = Reader(found, self._options), True
            for reading in reader:
                is_empty = False
                if isinstance(reading := _in_file(reading, found.label), Record):
                    yield reading
                    self._on_progress(self.report, (done + reader.bytes_read()) / total)
                else:
                    self._tell(reading)
            if is_empty:
                self._tell(Note(f"{found.label} holds no records"))
            done += found.size or 0

    def _settle(self, record: Record, source: str, lineage: Lineage, outcome: Outcome) -> None:
        if isinstance(outcome, AmberError):
            self._tell(Problem(record.place, f"{outcome.message}. {outcome.hint or ''}".strip(), outcome.code))
        else:
            self._count(record.fields["space"], outcome.repeat)
        if source:
            lineage.moved(source, None if isinstance(outcome, AmberError) else outcome.id)

    def _count(self, space: object, repeat: bool) -> None:
        self.report.repeats += repeat
        self.report.saved += not repeat
        if str(space) in self.report.spaces or len(self.report.spaces) < LISTED:
            self.report.spaces[str(space)] += 1

    def _tell(self, remark: Problem | Note) -> None:
        if isinstance(remark, Problem):
            self.report.refused += 1
            self._on_problem(remark)
            if len(self.report.problems) < LISTED:
                self.report.problems.append(remark)
        elif len(self.report.notes) < LISTED and remark.text not in self.report.notes:
            self.report.notes.append(remark.text)


def _in_file(reading: Reading, label: str) -> Reading:
    if isinstance(reading, Note):
        return reading
    return replace(reading, place=f"{label}, {reading.place}" if reading.place else label)
