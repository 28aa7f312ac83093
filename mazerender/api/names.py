"""What `import mazerender` offers."""

from mazerender.api.clips import Clip, chase, gif, video
from mazerender.api.mazes import Maze, generate, load, solve
from mazerender.api.stills import Still, snapshot, still
from mazerender.api.storyboards import demo, render
from mazerender.jobs.report import Report, Result
from mazerender.timeline.chapters import Chapter
from mazerender.trace.solvers.own import Graph

__all__ = [
    "Chapter",
    "Clip",
    "Graph",
    "Maze",
    "Report",
    "Result",
    "Still",
    "chase",
    "demo",
    "generate",
    "gif",
    "load",
    "render",
    "snapshot",
    "solve",
    "still",
    "video",
]
