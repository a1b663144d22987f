"""Where the model ends: limits for T2 and Q."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pcastudio.core.numerics import distributions
from pcastudio.core.numerics.arrays import Flags, Floats, Ints
from pcastudio.core.numerics.distributions import chi2_quantile

REGULAR, OUTLIER = 0, 2  # between them, 1 is extreme
# The chance that a clean training set has any sample beyond the outlier limit.
_OUTLIER_RISK = 0.01


@dataclass(frozen=True)
class Boundary:
    t2: float | None  # None: not tested
    q: float | None
    joint: bool = False  # a straight line from one limit to the other, in place of a box

    def ratios(self, t2: Floats, q: Floats) -> tuple[Floats, Floats]:
        """Each distance over its limit; 0 where it is not tested."""
        return t2 / (self.t2 or np.inf), q / (self.q or np.inf)

    def beyond(self, t2: Floats, q: Floats) -> Flags:
        ratios = self.ratios(t2, q)
        return np.add(*ratios) > 1 if self.joint else np.maximum(*ratios) >= 1


@dataclass(frozen=True)
class Limits:
    extreme: Boundary  # at alpha
    outlier: Boundary
    parameters: dict[str, float] = field(default_factory=dict)  # of the fitted distributions, under their usual names

    def categories(self, t2: Floats, q: Floats) -> Ints:
        extreme = self.extreme.beyond(t2, q)
        return extreme.astype(np.int64) + (extreme & self.outlier.beyond(t2, q))


@dataclass(frozen=True, eq=False)
class Distances:
    """What limits are set from."""

    t2: Floats
    q: Floats
    components: int
    # Stands in where every Q is zero: a bound on rounding where the variables depend exactly on one another, or
    # None where the samples are merely too few to leave a residual.
    empty_q_limit: float | None = None

    @property
    def has_residual(self) -> bool:
        return bool(np.median(self.q) > 0)


def _limits(boundary: Callable[[float], Boundary], alpha: float, samples: int, **parameters: float) -> Limits:
    return Limits(boundary(1 - alpha), boundary((1 - _OUTLIER_RISK) ** (1 / samples)), parameters)


def _box(
    distances: Distances, alpha: float, t2_limit: Callable[[float], float | None], q_limit: Callable[[float], float]
) -> Limits:
    """T2 and Q share alpha, so that the two tests together flag that share of genuine samples."""
    mean, freedom = distributions.moments(distances.q)

    def boundary(probability: float) -> Boundary:
        each = probability**0.5 if distances.has_residual else probability
        return Boundary(t2_limit(each), q_limit(each) if mean else distances.empty_q_limit)

    return _limits(boundary, alpha, len(distances.q), q0=mean, Nq=freedom)


def new_sample_limits(unseen: Distances, alpha: float, independent: int, long_tailed: bool = False) -> Limits:
    """From cross-validated distances. `independent` counts the samples with replicates as one."""
    limit = distributions.long_tail_limit if long_tailed else distributions.next_distance_limit
    t2, q = (partial(limit, each, independent) for each in (unseen.t2, unseen.q))
    return _box(unseen, alpha, t2, q)


def unvalidated_limits(fitted: Distances, alpha: float) -> Limits:
    t2 = partial(distributions.hotelling_limit, components=fitted.components, samples=len(fitted.q))
    return _box(fitted, alpha, t2, partial(distributions.own_distance_limit, fitted.q))


def training_row_limits(fitted: Distances, alpha: float) -> Limits:
    t2 = partial(distributions.training_t2_limit, components=fitted.components, samples=len(fitted.q))
    return _box(fitted, alpha, t2, partial(distributions.own_distance_limit, fitted.q))


def textbook_limits(method: str, fitted: Distances, alpha: float, discarded: Floats | None = None) -> Limits:
    """From the training distances. "jm" also needs the eigenvalues that the model leaves out."""
    samples, components = len(fitted.q), fitted.components
    if method in ("ddmoments", "ddrobust"):
        return _data_driven(fitted, alpha, robust=method == "ddrobust")
    mean, freedom = distributions.moments(fitted.q)

    def boundary(probability: float) -> Boundary:
        t2 = distributions.hotelling_limit(probability, components, samples) * samples / (samples + 1)
        if not fitted.has_residual:
            return Boundary(t2, fitted.empty_q_limit)
        if method == "jm":
            assert discarded is not None
            return Boundary(t2, _jackson_mudholkar(discarded, probability))
        return Boundary(t2, chi2_quantile(probability, max(1, int(freedom))) * mean / freedom)

    return _limits(boundary, alpha, samples, **({"q0": mean, "Nq": freedom} if method == "chisq" else {}))


def _jackson_mudholkar(discarded: Floats, probability: float) -> float:
    from scipy.special import ndtri

    total = float(discarded.sum())
    second, third = (float(np.sum((discarded / total) ** power)) for power in (2, 3))
    exponent = max(0.001, 1 - 2 * third / (3 * second**2))
    z = float(ndtri(probability))
    return total * (1 + z * exponent * (2 * second) ** 0.5 + second * exponent * (exponent - 1)) ** (1 / exponent)


def _data_driven(fitted: Distances, alpha: float, robust: bool) -> Limits:
    estimate = distributions.robust_moments if robust else distributions.rounded_moments
    h0, h_freedom = estimate(fitted.t2)
    q0, q_freedom = estimate(fitted.q) if fitted.has_residual else (0.0, 0.0)

    def boundary(probability: float) -> Boundary:
        total = chi2_quantile(probability, h_freedom + q_freedom)
        return Boundary(total * h0 / h_freedom, total * q0 / q_freedom if q0 else fitted.empty_q_limit, joint=True)

    f_limit = chi2_quantile(1 - alpha, h_freedom + q_freedom)
    return _limits(boundary, alpha, len(fitted.q), h0=h0, Nh=h_freedom, q0=q0, Nq=q_freedom, f_limit=f_limit)
