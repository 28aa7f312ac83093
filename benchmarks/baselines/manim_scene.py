"""Manim, with an image object and a counter for each panel."""

from pathlib import Path

import manim
import numpy as np
from blocks import block_picture
from race import (
    FPS,
    FRAMES,
    OUTPUT,
    PANELS,
    SIZE,
    STEPS,
)


class Race(manim.Scene):
    def construct(self):
        clock = manim.ValueTracker(0)
        for index, panel in enumerate(PANELS):
            picture = manim.ImageMobject(block_picture(panel, 0))
            picture.set_resampling_algorithm(manim.RESAMPLING_ALGORITHMS["nearest"])
            picture.set(width=4.4).move_to([index % 3 * 4.7 - 4.7, 1.5 - index // 3 * 3.6, 0])
            title = manim.Text(panel["title"], font_size=20).next_to(picture, manim.UP, 0.1)
            count = manim.Integer(0, mob_class=manim.Text, font_size=20).next_to(title)

            def update(picture, panel=panel, count=count):
                step = STEPS[min(int(clock.get_value()), FRAMES - 1)]
                picture.pixel_array[..., :3] = np.asarray(block_picture(panel, step))
                count.set_value(min(step, len(panel["order"])))

            self.add(picture.add_updater(update), title, count)
        self.play(clock.animate.set_value(FRAMES), run_time=FRAMES / FPS, rate_func=manim.linear)


settings = {"frame_rate": FPS, "pixel_width": SIZE[0], "pixel_height": SIZE[1]}
quiet = {"verbosity": "ERROR", "progress_bar": "none", "disable_caching": True}
with manim.tempconfig(
    {"media_dir": Path(OUTPUT).parent, "output_file": OUTPUT, **settings, **quiet}
):
    Race().render()
