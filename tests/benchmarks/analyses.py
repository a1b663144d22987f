"""The time of each analysis, from a fitted model to its plot or table.  python -m tests.benchmarks.analyses"""

import time
from dataclasses import replace
from functools import partial

from pcastudio.core.analyses.settings import ClassTest
from pcastudio.core.scene import Focus
from pcastudio.export.content.analyses.registry import ANALYSIS_TABLES
from pcastudio.export.figures import render_png
from pcastudio.plots.kinds.analyses.clusters import heat_map
from pcastudio.plots.kinds.analyses.registry import ANALYSIS_KINDS
from tests.analysed import choosing, herbs, scene_of
from tests.benchmarks.measuring import print_table, size_name


def seconds(make, scene, repeats=3):
    """The least time, with nothing kept from the run before. The first run also imports SciPy's modules."""
    times = []
    for _ in range(repeats):
        fresh, started = replace(scene, study=replace(scene.study)), time.perf_counter()
        make(fresh)
        times.append(time.perf_counter() - started)
    return min(times)


def main():
    shapes = (200, 20), (200, 2000)
    scenes = [scene_of(herbs(*shape)) for shape in shapes]
    results = [(kind, "plot", partial(kind.define, focus=Focus())) for kind in ANALYSIS_KINDS]
    results += [(kind, "table", kind.make) for kind in ANALYSIS_TABLES]
    rows = [
        (f"{kind.key} {what}", *(seconds(make, scene) if kind.available(scene) else "" for scene in scenes))
        for kind, what, make in results
    ]
    means = next(kind for kind in ANALYSIS_TABLES if kind.key == "class-means")
    for test in (ClassTest.WELCH, ClassTest.KRUSKAL):
        rows.append((f"class-means, {test}", *(seconds(means.make, choosing(scene, test=test)) for scene in scenes)))
    print_table(["Result (target 0.3 s)", *map(size_name, shapes)], rows)

    large, define = scene_of(herbs(2000, 2000)), partial(heat_map, focus=Focus())
    rows = [
        ("clustered", seconds(define, large, 2)),
        ("clustered, and written as a PNG", seconds(lambda scene: render_png(define(scene)), large, 2)),
    ]
    print_table(["Heat map (target 2 s)", size_name((2000, 2000))], rows)


if __name__ == "__main__":
    main()
