"""A stored model."""

from typing import Any

from msgspec import field

from pcastudio.core.classes import Classifier
from pcastudio.core.model.constants import Constants
from pcastudio.core.model.fitted_rows import FittedRows
from pcastudio.core.model.former_names import FormerNames
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.pca.pca_model import PcaModel
from pcastudio.core.pls.calibration import Calibration
from pcastudio.core.pls.discriminant import Discriminant
from pcastudio.core.pls.pls_model import PlsModel
from pcastudio.files.storage.schema.classes import ClassifierRecord
from pcastudio.files.storage.schema.latent import PcaRecord
from pcastudio.files.storage.schema.pipeline import PipelineRecord
from pcastudio.files.storage.schema.recipe import RecipeRecord, ReplicationRecord
from pcastudio.files.storage.schema.record import Record
from pcastudio.files.storage.schema.supervised import CalibrationRecord, DiscriminantRecord, PlsRecord
from pcastudio.files.storage.schema.text import Text, all_restored, all_stored

_RECORDS: dict[type, Any] = {
    PcaModel: PcaRecord,
    PlsModel: PlsRecord,
    Classifier: ClassifierRecord,
    Discriminant: DiscriminantRecord,
    Calibration: CalibrationRecord,
}


class RowsRecord(Record, tag="rows", kw_only=True):
    samples: tuple[str, ...]
    ids: Ints
    classes: tuple[str | None, ...] | None
    coordinates: Floats
    t2: Floats
    q: Floats
    missing: Floats
    groups: Ints | None
    independent: int
    excluded: tuple[str, ...]
    gross: tuple[str, ...]

    @staticmethod
    def of(rows: FittedRows) -> "RowsRecord":
        return RowsRecord(
            samples=rows.samples,
            ids=rows.ids,
            classes=rows.classes,
            coordinates=rows.coordinates,
            t2=rows.t2,
            q=rows.q,
            missing=rows.missing,
            groups=rows.groups,
            independent=rows.independent,
            excluded=rows.excluded,
            gross=rows.gross,
        )

    def restore(self) -> FittedRows:
        return FittedRows(
            samples=self.samples,
            ids=self.ids,
            classes=self.classes,
            coordinates=self.coordinates,
            t2=self.t2,
            q=self.q,
            missing=self.missing,
            groups=self.groups,
            independent=self.independent,
            excluded=self.excluded,
            gross=self.gross,
        )


class ConstantsRecord(Record, tag="constants", kw_only=True):
    columns: Ints
    values: Floats
    slack: Floats
    rate: float
    sizes: Floats

    @staticmethod
    def of(constants: Constants) -> "ConstantsRecord":
        return ConstantsRecord(
            columns=constants.columns,
            values=constants.values,
            slack=constants.slack,
            rate=constants.rate,
            sizes=constants.sizes,
        )

    def restore(self) -> Constants:
        return Constants(columns=self.columns, values=self.values, slack=self.slack, rate=self.rate, sizes=self.sizes)


class FormerNamesRecord(Record, tag="former names", kw_only=True):
    classes: tuple[tuple[str, str], ...] = ()  # in order, which settles between labels that differ only in case
    variables: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(former: FormerNames) -> "FormerNamesRecord":
        return FormerNamesRecord(classes=tuple(former.classes.items()), variables=former.variables)

    def restore(self) -> FormerNames:
        return FormerNames(classes=dict(self.classes), variables=self.variables)


class ModelRecord(Record, tag="model", kw_only=True):
    recipe: RecipeRecord
    pipeline: PipelineRecord
    latent: PcaRecord | PlsRecord
    predictor: ClassifierRecord | DiscriminantRecord | CalibrationRecord | None
    constants: ConstantsRecord | None
    replication: ReplicationRecord
    rows: RowsRecord
    notices: tuple[Text, ...]
    version: str
    pooled: bool
    first_fingerprint: str
    former: FormerNamesRecord = field(default_factory=FormerNamesRecord)

    @staticmethod
    def of(model: Model) -> "ModelRecord":
        return ModelRecord(
            recipe=RecipeRecord.of(model.recipe),
            pipeline=PipelineRecord.of(model.pipeline),
            latent=_RECORDS[type(model.latent)].of(model.latent),
            predictor=_RECORDS[type(model.predictor)].of(model.predictor) if model.predictor else None,
            constants=ConstantsRecord.of(model.constants) if model.constants else None,
            replication=ReplicationRecord.of(model.replication),
            rows=RowsRecord.of(model.rows),
            notices=all_stored(model.notices),
            version=model.version,
            pooled=model.pooled,
            first_fingerprint=model.first_fingerprint,
            former=FormerNamesRecord.of(model.former),
        )

    def restore(self) -> Model:
        return Model(
            recipe=self.recipe.restore(),
            pipeline=self.pipeline.restore(),
            latent=self.latent.restore(),
            predictor=self.predictor.restore() if self.predictor else None,
            constants=self.constants.restore() if self.constants else None,
            replication=self.replication.restore(),
            rows=self.rows.restore(),
            notices=all_restored(self.notices),
            version=self.version,
            pooled=self.pooled,
            first_fingerprint=self.first_fingerprint,
            former=self.former.restore(),
        )
