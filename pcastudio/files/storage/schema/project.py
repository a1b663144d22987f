"""A stored project."""

from dataclasses import replace
from typing import Any

from msgspec import field

from pcastudio.core.analyses.settings import AnalysisSettings
from pcastudio.core.workspace.holdings import Entry, TestSet
from pcastudio.core.workspace.project import Project
from pcastudio.files.storage.schema.analyses import AnalysisSettingsRecord
from pcastudio.files.storage.schema.comparison import ComparisonRecord
from pcastudio.files.storage.schema.data import DatasetRecord, MappingRecord
from pcastudio.files.storage.schema.model import FormerNamesRecord, ModelRecord
from pcastudio.files.storage.schema.recipe import RecipeRecord
from pcastudio.files.storage.schema.record import Record
from pcastudio.files.storage.schema.style import StyleRecord


class EntryRecord(Record, tag="entry", kw_only=True):
    name: str
    data: DatasetRecord | None
    recipe: RecipeRecord
    model: ModelRecord | None
    pooled: bool
    analysis_settings: AnalysisSettingsRecord | None = None
    comparison: ComparisonRecord | None = None
    former: FormerNamesRecord = field(default_factory=FormerNamesRecord)
    pooled_tests: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(entry: Entry) -> "EntryRecord":
        return EntryRecord(
            name=entry.name,
            data=DatasetRecord.of(entry.data) if entry.data else None,
            recipe=RecipeRecord.of(entry.recipe),
            model=ModelRecord.of(entry.model) if entry.model else None,
            pooled=entry.pooled,
            analysis_settings=AnalysisSettingsRecord.of(entry.analysis_settings),
            comparison=ComparisonRecord.of(entry.comparison) if entry.comparison else None,
            former=FormerNamesRecord.of(entry.former),
            pooled_tests=entry.pooled_tests,
        )

    def restore(self) -> Entry:
        entry = Entry(
            name=self.name,
            data=self.data.restore() if self.data else None,
            recipe=self.recipe.restore(),
            pooled=self.pooled,
            analysis_settings=self.analysis_settings.restore() if self.analysis_settings else AnalysisSettings(),
            comparison=self.comparison.restore() if self.comparison else None,
            former=self.former.restore(),
            pooled_tests=self.pooled_tests,
        )
        # The model of an older project has not been told that its classes are clusters.
        return replace(entry, model=entry.informed(self.model.restore())) if self.model else entry


class TestSetRecord(Record, tag="test set", kw_only=True):
    data: DatasetRecord
    mapping: MappingRecord
    visible: bool

    @staticmethod
    def of(test: TestSet) -> "TestSetRecord":
        return TestSetRecord(
            data=DatasetRecord.of(test.data), mapping=MappingRecord.of(test.mapping), visible=test.visible
        )

    def restore(self) -> TestSet:
        return TestSet(data=self.data.restore(), mapping=self.mapping.restore(), visible=self.visible)


class ProjectRecord(Record, tag="project", kw_only=True):
    entries: tuple[EntryRecord, ...]
    current: int
    tests: tuple[TestSetRecord, ...]
    style: StyleRecord
    figure_format: dict[str, Any]
    shown: tuple[str, str]

    @staticmethod
    def of(project: Project) -> "ProjectRecord":
        return ProjectRecord(
            entries=tuple(map(EntryRecord.of, project.entries)),
            current=project.current,
            tests=tuple(map(TestSetRecord.of, project.tests)),
            style=StyleRecord.of(project.style),
            figure_format=project.figure_format,
            shown=project.shown,
        )

    def restore(self) -> Project:
        return Project(
            entries=tuple(each.restore() for each in self.entries),
            current=self.current,
            tests=tuple(each.restore() for each in self.tests),
            style=self.style.restore(),
            figure_format=self.figure_format,
            shown=self.shown,
        )
