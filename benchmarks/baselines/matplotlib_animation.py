"""Matplotlib's FuncAnimation, with one imshow for each panel."""

import imageio_ffmpeg
import matplotlib
from blocks import block_picture
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from race import (
    FPS,
    OUTPUT,
    PAGE,
    PANELS,
    STEPS,
    X264,
)

matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
figure = Figure(figsize=(19.2, 10.8), dpi=100, facecolor=PAGE)
figure.subplots_adjust(0.02, 0.02, 0.98, 0.92, 0.05, 0.15)
axes = [figure.add_subplot(2, 3, index + 1) for index in range(len(PANELS))]
pictures = [ax.imshow(block_picture(p, 0)) for ax, p in zip(axes, PANELS, strict=True)]
for ax in axes:
    ax.set_axis_off()


def update(step):
    for ax, picture, panel in zip(axes, pictures, PANELS, strict=True):
        picture.set_data(block_picture(panel, step))
        ax.set_title(f"{panel['title']}: {min(step, len(panel['order']))} explored", color="white")


FuncAnimation(figure, update, STEPS).save(OUTPUT, fps=FPS, extra_args=X264 or None)
