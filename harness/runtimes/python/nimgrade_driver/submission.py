"""A submission as read before any of it runs."""

from __future__ import annotations

from typing import TypedDict

from .channel import Channel, Fields
from .loading import Step
from .outline import definitions_of, header_of
from .project import Project, RefusedError


class Cell(TypedDict):
    number: int
    text: str


class Job(TypedDict):
    entry: str
    cells: list[Cell] | None
    toTheEnd: bool
    traced: bool
    moduleName: str
    wanted: dict[str, list[str]]
    seed: int
    memoryMiB: int
    outputBytes: int
    isolated: bool


class Submission:
    def __init__(self, channel: Channel, job: Job) -> None:
        self.project = Project(channel, job["entry"])
        self.header: list[str] = []
        self.steps: list[Step] = []
        self.ends_early = False
        # Why nothing can be run.
        self.refusal: Fields | None = None
        # A notebook's cell that cannot be run, though the others can.
        self.broken_cell: Fields | None = None
        try:
            if job["cells"] is None:
                self._read_file(job["entry"])
            else:
                self._read_notebook(job, job["cells"])
            self.project.fetch_imports()
        except RefusedError as refused:
            self.refusal = refused.problem

    def _read_file(self, entry: str) -> None:
        unit = self.project.add_file(entry)
        if unit.problem is not None:
            raise RefusedError(unit.problem)
        self.header = header_of(unit.tree, unit.text)
        self.steps = [Step(unit.filename, unit.tree)]

    def _read_notebook(self, job: Job, cells: list[Cell]) -> None:
        from .notebook import broken_cell, parse_cell, steps_of

        units = [parse_cell(job["entry"], cell["number"], cell["text"]) for cell in cells]
        wanted = {spelling for spellings in job["wanted"].values() for spelling in spellings}
        self.project.units += units
        self.header = next((header_of(unit.tree, unit.text) for unit in units), [])
        self.steps = steps_of(units, wanted, job["toTheEnd"])
        whole = steps_of(units, wanted, to_the_end=True)
        self.ends_early = [it.tree.body for it in whole] != [it.tree.body for it in self.steps]
        self.broken_cell = broken_cell(units, self.steps, wanted)

    def inspection(self) -> Fields:
        definitions = [
            found for unit in self.project.units for found in definitions_of(unit.tree, unit.place)
        ]
        outline = {"header": self.header, "definitions": definitions, "endsEarly": self.ends_early}
        return {**outline, "problem": self.refusal}
