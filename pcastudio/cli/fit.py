"""The subcommand that fits a model and saves it."""

import sys
from argparse import Namespace

from pcastudio.cli.telling import say_what_was_read, tell, tell_of_model
from pcastudio.core.messages import Joint, Message, listing, tr
from pcastudio.core.model.api import fit
from pcastudio.core.model.model import Model
from pcastudio.files.inputs import refuse_to_overwrite
from pcastudio.files.options import import_options
from pcastudio.files.reading import read
from pcastudio.files.storage.saving import save


def run_fit(given: Namespace) -> None:
    refuse_to_overwrite(given.output, paths=given.tables)
    data = read(given.tables[0] if len(given.tables) == 1 else given.tables, **import_options(given))
    say_what_was_read(data, sys.stdout)
    tell(data.name, data.notices)
    model = fit(
        data,
        components=given.components,
        scaling=given.scaling,
        steps=given.step,
        limits=given.limits,
        alpha=given.alpha,
        kind=given.kind,
        response=given.response,
        compare=given.compare,
        vip_above=given.vip_above,
        method=given.method,
        class_components=given.class_components,
        replicates=given.replicates,
        average_replicates=given.average_replicates,
        component_rule=given.component_rule,
        cumulative_share=given.cumulative_share,
        exclude_samples=given.exclude_sample,
        exclude_variables=given.exclude_variable,
    )
    tell_of_model(model)
    save(model, given.output)
    print(tr("{name}: {facts}; Model ID {id}", name=given.output.name, facts=_facts(model), id=model.fingerprint))


def _facts(model: Model) -> Message:
    facts: list[str] = [model.summary, Message("{share:.1%} of the variance", share=model.explained_variance.sum())]
    if model.latent.supervision:
        facts += [f"R²Y = {model.r2y:.3f}", f"Q² = {model.q2:.3f}"]
    if model.permutation_p is not None:
        facts.append(Message("permutation p = {p:.3f}", p=model.permutation_p))
    if model.rmsecv is not None:
        facts.append(f"RMSECV = {model.rmsecv:.4g}")
    return listing(facts, joint=Joint.COMMA)
