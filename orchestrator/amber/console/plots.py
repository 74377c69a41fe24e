"""Coordinates for the console's SVG plots. The templates draw them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

WEIGHT_LEFT, WEIGHT_RIGHT, WEIGHT_TOP, WEIGHT_BOTTOM = 40, 620, 12, 132
MOST_TRANSITIONS, MOST_ENTITIES = 100, 7
GRAPH_ROW = 32


@dataclass(frozen=True)
class WeightPlot:
    points: list[tuple[float, float]]
    line: str
    ticks: list[tuple[float, float]]  # A weight, and its height.


def weight_plot(weights: Sequence[float]) -> WeightPlot:
    """A step for each transition, evenly spaced: votes come in bursts, which a time axis would pile up."""
    step = 0.25 if max(weights) - min(weights) < 0.75 else 0.5
    low, high = math.ceil(min(weights) / step) - 1, math.floor(max(weights) / step) + 1

    def height(weight: float) -> float:
        return round(WEIGHT_BOTTOM - (weight / step - low) / (high - low) * (WEIGHT_BOTTOM - WEIGHT_TOP), 1)

    stride = (WEIGHT_RIGHT - WEIGHT_LEFT) / len(weights)
    points = [(round(WEIGHT_LEFT + n * stride, 1), height(weight)) for n, weight in enumerate(weights)]
    line = "M{} {}".format(*points[0]) + "".join(f"H{x}V{y}" for x, y in points[1:]) + f"H{WEIGHT_RIGHT}"
    return WeightPlot(points, line, [(n * step, height(n * step)) for n in range(low, high + 1)])


@dataclass(frozen=True)
class Neighbourhood:
    """Three columns: the memory, its entities, and the memories that share them. Each node has its height."""

    height: int
    entities: dict[str, float]
    memories: list[tuple[Mapping[str, Any], float]]


def neighbourhood(entities: Sequence[str], neighbours: Sequence[Mapping[str, Any]]) -> Neighbourhood:
    bridges = [name for neighbour in neighbours for name in neighbour["via"]]
    names = list(dict.fromkeys([*bridges, *entities]))[:MOST_ENTITIES]

    def rows_of(neighbour: Mapping[str, Any]) -> list[int]:
        return [names.index(name) for name in neighbour["via"] if name in names]

    # Level with the mean of its entities, a memory's edges cross few others.
    shown = sorted(filter(rows_of, neighbours), key=lambda n: sum(rows_of(n)) / len(rows_of(n)))
    height = max(len(shown) * GRAPH_ROW, len(names) * GRAPH_ROW * 3 // 2, 3 * GRAPH_ROW)
    return Neighbourhood(
        height,
        {name: height * (row + 0.5) / len(names) for row, name in enumerate(names)},
        [(neighbour, height * (row + 0.5) / len(shown)) for row, neighbour in enumerate(shown)],
    )
