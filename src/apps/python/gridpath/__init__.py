"""Fast, checked pathfinding on grid maps.

Points are ``(x, y)``, and arrays are indexed ``[y, x]``. A map holds what each cell costs, with 0
for a wall. Bad input raises `Error`. Long calls release the GIL and stop on Ctrl-C.

>>> import gridpath
>>> gridpath.Pathfinder([[1, 1, 1], [0, 0, 1]], moves=4).find((0, 0), (2, 1)).cost
3.0
"""

from typing import Any

from . import _engine
from ._crowd import Crowd, CrowdPlan, Tick, UnitState, plan_crowd
from ._error import Error, GridpathWarning
from ._field import Field
from ._files import load, load_elevation, load_links, load_map, load_placed, load_raster
from ._found import Found
from ._frame import Frame
from ._pathfinder import Pathfinder, Preparation
from ._results import bench, read_results

__all__ = ["Crowd", "CrowdPlan", "Error", "Field", "Found", "Frame", "GridpathWarning",
           "Pathfinder", "Preparation", "Tick", "UnitState", "algorithms", "bench", "load",
           "load_elevation", "load_links", "load_map", "load_placed", "load_raster", "plan_crowd",
           "read_results"]
__version__: str = _engine.version


def algorithms() -> list[dict[str, Any]]:
    """Returns a dict for each algorithm, with the keys name, summary, promise, features and costs.

    ``costs`` is True if the algorithm accepts cells that cost something other than 1.
    """
    return _engine.algorithms()
