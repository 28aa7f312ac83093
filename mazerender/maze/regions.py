"""Which cells are connected."""

import numpy as np

from mazerender.arrays import Array


def regions(count: int, first: Array, second: Array) -> Array:
    """Label each cell with the lowest cell that the given links join it to."""
    label = np.arange(count)
    while len(first):
        low, high = np.minimum(first, second), np.maximum(first, second)
        np.minimum.at(label, high, low)
        while not np.array_equal(jumped := label[label], label):
            label = jumped
        apart = label[first] != label[second]
        first, second = label[first[apart]], label[second[apart]]
    return label
