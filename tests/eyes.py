"""How colours look to people, with any colour vision."""

import numpy as np

# In linear light. The three deficiencies are from Machado, Oliveira and Fernandes (2009).
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
VISIONS = {
    "normal": np.eye(3),
    "protan": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deutan": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritan": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}


def seen(colour, vision):
    srgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return (np.array(VISIONS[vision]) @ linear).clip(0, 1)


def contrast(a, b, vision):
    """The ratio of WCAG."""
    darker, lighter = sorted(seen(colour, vision) @ LUMINANCE + 0.05 for colour in (a, b))
    return lighter / darker
