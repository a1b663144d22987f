"""Making the clusters the classes of the training table."""

from dataclasses import replace
from itertools import count

from pcastudio.core.analyses.results import Analyses
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import column_names
from pcastudio.core.messages import tr
from pcastudio.core.training.replicates import replicate_groups


def with_clusters_as_classes(table: Dataset, analyses: Analyses) -> Dataset:
    """The earlier classes are kept as a new column. An excluded sample is in no cluster, so it gets no class."""
    labels = dict(zip(analyses.study.data.ids.tolist(), analyses.cluster_labels, strict=True))
    ids = table.ids.tolist()
    if analyses.study.recipe.average_replicates:
        # The model knows each sample by one of its rows.
        groups = replicate_groups(table, analyses.study.recipe.replicates).tolist()
        by_group = {group: labels[each] for group, each in zip(groups, ids, strict=True) if each in labels}
        classes = tuple(by_group.get(group) for group in groups)
    else:
        classes = tuple(labels.get(each) for each in ids)
    columns = dict(table.labels)
    if table.classes and table.classes != classes:
        title, taken = tr("Former class"), column_names(table)
        titles = (f"{title} ({number})" if number > 1 else title for number in count(1))
        columns[next(each for each in titles if each not in taken)] = tuple(label or "" for label in table.classes)
    return replace(table.regrouped(classes), labels=columns, class_source="")
