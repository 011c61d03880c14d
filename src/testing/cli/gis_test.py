"""Tests true lengths, wide costs, corridors and GeoJSON, against SciPy, PROJ and GDAL."""

import itertools
import json
import math
import pickle
import sys

import numpy as np
import pyproj
import rasterio
from rasterio.transform import Affine
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

from testing.formats import geotiff_test
from testing.harness import BUILD, RING

sys.path.insert(0, str(BUILD / "python"))
import gridpath  # noqa: E402

GLOBE = pyproj.Geod(ellps="WGS84")
UTM = geotiff_test.UTM


def all_costs(cells, length):
    """Returns the cost between all pairs of cells. `length` takes two (x, y) of cells' centres."""
    height, width = cells.shape
    steps = dok_array((cells.size, cells.size))
    for y, x, down, right in itertools.product(range(height), range(width), *[(-1, 0, 1)] * 2):
        if (down or right) and 0 <= y + down < height and 0 <= x + right < width:
            steps[y * width + x, (y + down) * width + x + right] = (
                cells[y + down, x + right] * length((x + 0.5, y + 0.5),
                                                    (x + right + 0.5, y + down + 0.5)))
    return dijkstra(steps.tocsr())


def points_file(places, **more):
    return json.dumps({"type": "FeatureCollection", **more, "features": [
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": place}}
        for place in places]})


class Gis(geotiff_test.GeoTiffTest):
    def test_fields_and_corridors_have_true_lengths_and_any_costs(self):
        cells = 10.0 ** np.random.default_rng(2).integers(-9, 10, (21, 19))
        degrees = Affine(0.01, 0, -70, 0, -0.02, 72)
        oblong = UTM * Affine.scale(1, 0.4)
        for costs, transform, crs, length, error in [
                (cells, oblong, "EPSG:32633", lambda a, b: math.dist(oblong * a, oblong * b),
                 1e-12),
                (cells ** 0.05, degrees, "EPSG:4326",
                 lambda a, b: GLOBE.inv(*(degrees * a), *(degrees * b))[2], 1e-7)]:
            self.raster("a.tif", costs, transform, crs, None)
            due = all_costs(costs, length)
            start, goal = (",".join(map(str, transform * at)) for at in [(2.5, 0.5), (17.5, 20.5)])
            words = ["a.tif", "--world", f"--from={start}"]
            field = self.json("field", *words, "--check")["costs"]
            np.testing.assert_allclose(np.ravel(field), due[2], error)
            corridor = self.json("corridor", *words, f"--to={goal}")["costs"]
            np.testing.assert_allclose(np.ravel(corridor), due[2] + due[:, 397], error)
            for result in self.json("solve", *words, f"--to={goal}", "--check", "-a",
                                    "auto,astar,bidirectional,overlay,hub")["results"]:
                self.assertAlmostEqual(result["cost"] / due[2, 397], 1, delta=max(error, 1e-9))

    def test_a_corridor_leaves_out_what_costs_too_much(self):
        words = ["corridor", RING, "--from", "0,0", "--to", "2,0"]
        self.assertEqual(self.json(*words, "--max-cost", "2")["costs"][0], [2, 2, 2, None, None])
        self.assertEqual(self.json(*words, "--max-cost", "1", code=1)["cost"], None)
        self.assert_refused([*words, "--turn-cost", "1"], "turn cost")

    def test_geojson_is_in_longitude_and_latitude_both_ways(self):
        self.raster("a.tif")
        to_degrees = pyproj.Transformer.from_crs(32633, 4326, always_xy=True).transform
        places = [UTM * at for at in [(1.5, 2.5), (40.5, 60.5), (10.5, 30.5)]]
        degrees = [to_degrees(*place) for place in places]
        self.write("own.geojson", points_file(places, crs={
            "type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32633"}}))
        self.write("degrees.json", "\ufeff" + points_file(degrees))
        for points, algorithm in [("own.geojson", "auto"), ("degrees.json", "hub")]:
            words = ["matrix", "a.tif", "--world", "--points", points, "-a", algorithm]
            table = self.json(*words)
            self.assertEqual(table["from"], [list(place) for place in places])
            self.gridpath(*words, "-o", "paths.geojson")
            features = json.loads((self.folder / "paths.geojson").read_text())["features"]
            self.assertEqual([feature["geometry"] is None for feature in features],
                             [False, True, False, True, True, True])
            self.assertAlmostEqual(features[0]["properties"]["cost"], table["costs"][0][1], 5)
            line = features[0]["geometry"]["coordinates"]
            np.testing.assert_allclose([line[0], line[-1]], degrees[:2], 0, 1e-8)
        self.gridpath("solve", "a.tif", "--from", "1,2", "--to", "40,60", "-o", "path.geojson")
        self.assertRegex(self.shell("ogrinfo -so -al path.geojson"), r"Extent: \(15.0\d+, 45.1")
        words = ["field", "a.tif", "--world", "--goals"]
        self.assert_refused([*words, self.write("b.json", points_file(places))], "ogr2ogr")
        line = self.write("line.json", '{"type": "LineString", "coordinates": []}')
        self.assert_refused([*words, line], "line.json", "LineString")

    def test_a_line_is_cut_at_the_180th_meridian(self):
        self.raster("a.tif", np.ones((1, 4)), Affine(1, 0, 178, 0, -1, 1), "EPSG:4326")
        self.raster("b.tif", np.ones((1, 4)), Affine(90, 0, -180, 0, -1, 1), "EPSG:4326")
        for words, east, west in [
                (["a.tif", "--to=3,0", "--from=0,0"], [178.5, 179.5, 180], [-180, -179.5, -178.5]),
                (["b.tif", "--wrap=x", "--from=3,0", "--to=0,0"], [135, 180], [-180, -135])]:
            text = self.gridpath("solve", *words, "--path", "turns", "--format", "geojson").stdout
            self.assertEqual(json.loads(text)["features"][0]["geometry"]["coordinates"],
                             [[[x, 0.5] for x in line] for line in [east, west]])

    def test_what_needs_square_cells_or_metres_is_refused(self):
        self.raster("a.tif", transform=UTM * Affine.scale(1, 2))
        words = ["solve", "a.tif", "--from", "0,0", "--to", "1,1"]
        for more, cause in [(["-a", "jps"], "--aspect"), (["--radius", "2"], "no radius"),
                            (["--aspect", "3"], "--aspect=2"), (["--smooth"], "equal squares")]:
            self.assertIn(cause, self.gridpath(*words, *more, code=2).stderr)
        self.raster("feet.tif", crs="EPSG:2263")
        self.assert_refused(["field", "--elevation", "feet.tif", "--walk", "tobler", "--to", "0,0"],
                            "metres")
        cells, frame = gridpath.load_raster(self.folder / "feet.tif")
        with self.assertRaisesRegex(gridpath.Error, "metres"):
            gridpath.Pathfinder(cells, elevation=cells, walk="tobler", frame=frame)
        self.assertRaisesRegex(gridpath.Error, "shape", gridpath.Pathfinder, [[1]], frame=frame)

    def test_python_takes_what_rasterio_reads(self):
        transform = Affine(0.01, 0, 10, 0, -0.02, 60)
        path = self.folder / self.raster("a.tif", transform=transform, crs="EPSG:4326")
        due = self.json("field", path, "--elevation", path, "--walk", "tobler", "--to", "0,0")
        with rasterio.open(path) as file:
            cells = file.read(masked=True)
            frame = gridpath.Frame.from_transform(file.transform, file.shape, file.crs)
        self.assertEqual(frame.cell_at(transform * (3.5, 4.5)).tolist(), [3, 4])
        for grid, own in [(cells, frame), gridpath.load_raster(path)]:
            finder = gridpath.Pathfinder(grid, elevation=cells, walk="tobler", frame=own)
            costs = pickle.loads(pickle.dumps(finder)).field(to=(0, 0)).costs
            np.testing.assert_allclose(np.where(costs < np.inf, costs, np.nan),
                                       np.array(due["costs"], float), 1e-12)
        self.assertAlmostEqual(finder.corridor((5, 5), (0, 0)).min() / costs[5, 5], 1)
        self.assertEqual(gridpath.load_map(path)[1], {"aspect": 2, "latitudes": (60, 58.6)})
        self.assertRaisesRegex(gridpath.Error, "load_raster", gridpath.load_placed, path)
        self.assertRaisesRegex(gridpath.Error, "rotated", gridpath.Frame.from_transform,
                               transform * Affine.rotation(5), (2, 2))
        self.assertRaisesRegex(gridpath.Error, "in a crowd", gridpath.Crowd, [[1, 1e6]])
