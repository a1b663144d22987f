"""Telling a typing error, which must not widen a limit, from the long tail of a skewed table, which must."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats, row_blocks
from pcastudio.core.numerics.distributions import stand_apart
from pcastudio.core.numerics.soft_log import soft_log, soft_log_scales
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training

# A table is skewed where more than this share of its variables have a skewness above 1.
_SKEWED_SHARE = 0.15
# On a logarithmic scale a genuine sample lies within this many SDs, and this many times nearer than as measured.
_MOST_LOG_SDS, _LEAST_TAMING = 7.0, 1.3
# A value this many times the largest of the others has a slipped decimal point or a wrong unit.
_SLIPPED = 10.0
# A sample from the long tail counts as at most this many times the largest of the usual distances.
_MOST_INFLUENCE = 4.0
_ENOUGH_ROWS = 5000
# With 3 for each component, this is more than chance gives one sample in 100,000.
_ORDINARY_T2 = 20


@dataclass(frozen=True, eq=False, kw_only=True)
class Screened:
    gross: Flags  # per training row: so far out that it would widen a limit until it accepted anything
    t2: Floats  # the distances to set limits from
    q: Floats
    samples: int  # with replicates counted as one
    long_tailed: bool


def screen(training: Training, t2: Floats, q: Floats, components: int) -> Screened:
    """From the training rows' cross-validated distances."""
    # Where an outlier is a component of its own, only the rows that were left out with it have an ordinary T².
    apart = (stand_apart(t2) & (t2 > _ORDINARY_T2 + 3 * components)) | stand_apart(q)
    usual = np.isfinite(t2 + q) & ~apart
    gross, long_tailed = apart.copy(), False
    if not training.chain.grid.axis and usual.any():
        rows = np.flatnonzero(usual)
        rest = training.treated[rows[:: len(rows) // _ENOUGH_ROWS + 1]]
        long_tailed = _is_skewed(rest)
        if long_tailed and apart.any():
            gross[apart] = ~_in_the_tail(training.treated[apart], rest)
    counted = np.isfinite(t2 + q) & ~gross
    t2, q = (np.minimum(each[counted], _MOST_INFLUENCE * each[usual].max(initial=0)) for each in (t2, q))
    return Screened(gross=gross, t2=t2, q=q, samples=training.samples, long_tailed=long_tailed)


def _is_skewed(rest: Floats) -> bool:
    skewed = 0
    for block in row_blocks(rest.T, cells=200_000):
        sds = Scaling.learn(rest[:, block], "autoscale")[1]
        gaps = np.isnan(sds)
        sds[gaps], counts = 0.0, len(sds) - gaps.sum(axis=0)
        skewness = np.einsum("ij,ij,ij->j", sds, sds, sds) * counts / np.maximum((counts - 1) * (counts - 2), 1)
        skewed += int(np.count_nonzero(skewness > 1))
    return bool(skewed / rest.shape[1] > _SKEWED_SHARE)


def _in_the_tail(suspects: Floats, rest: Floats) -> Flags:
    scales = soft_log_scales(rest)
    measured = np.abs(_in_sds(suspects, rest)).max(axis=1)
    logged = np.abs(_in_sds(soft_log(suspects, scales), soft_log(rest, scales))).max(axis=1)
    largest = np.fmax.reduce(rest, axis=0)
    slipped = ((suspects > _SLIPPED * largest) & (largest > 0)).any(axis=1)
    return (logged < _MOST_LOG_SDS) & (logged * _LEAST_TAMING < measured) & ~slipped


def _in_sds(rows: Floats, rest: Floats) -> Floats:
    """From the means of the rest. 0 for a gap, and for a variable in which the rest never differ."""
    sds = Scaling.learn(rest, "autoscale")[0].apply(rows)
    sds[np.isnan(sds)] = 0.0
    return sds
