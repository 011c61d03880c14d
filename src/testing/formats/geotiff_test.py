"""Tests GeoTIFFs as GDAL's own tools write and read them."""

import json
import resource
import shutil
import struct
import subprocess

import numpy as np
import rasterio
from rasterio.transform import Affine

from testing.harness import PROGRAM, MapTest

UTM = Affine(30, 0, 500000, 0, -30, 5000000)
CELLS = np.random.default_rng(1).integers(1, 100, (70, 50)).astype(float)
CELLS[20:40, 10] = 127


def as_csv(cells):
    rows = [",".join("0" if cell == 127 else f"{cell:g}" for cell in row) for row in cells]
    return "# gridpath: cells=costs\n" + "\n".join(rows) + "\n"


class GeoTiffTest(MapTest):
    def raster(self, name, cells=CELLS, transform=UTM, crs="EPSG:32633", nodata=127, **options):
        bands = cells.reshape(-1, *cells.shape[-2:])
        with rasterio.open(self.folder / name, "w", "GTiff", *cells.shape[:-3:-1], len(bands), crs,
                           transform, cells.dtype, nodata, **options) as file:
            file.write(bands)
        return name

    def grid_of(self, name, *options):
        return self.gridpath("convert", name, "-", "--format=csv", *options).stdout

    def info(self, name):
        return json.loads(self.shell(f"gdalinfo -json {name}"))


class Reading(GeoTiffTest):
    def test_every_variant_gives_the_plain_grid(self):
        self.assertEqual(self.grid_of(self.raster("plain.tif")), as_csv(CELLS))
        variants = [f"-ot {kind}" for kind in "Byte Int16 UInt32 Int64 Float32".split()] + [
            "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32 -co COMPRESS=DEFLATE",
            "-co COMPRESS=LZW -co PREDICTOR=3", "-co ENDIANNESS=BIG", "-of COG -co COMPRESS=ZSTD",
            "-co BIGTIFF=YES -co BLOCKYSIZE=70", "-co PROFILE=BASELINE -co TFW=YES",
            "-a_nodata none -mask mask", "-ot Byte -a_nodata none -b 1 -b mask -co ALPHA=YES",
            "-a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK YES",
            "-ot Int16 -scale 0 100 -20 380 -a_scale 0.25 -a_offset 5 -a_nodata -9999"]
        self.shell("\n".join(f"gdal_translate -q {variant} plain.tif {number}.tiff &"
                             for number, variant in enumerate(variants)) + "\nwait")
        for number, variant in enumerate(variants):
            self.assertEqual(self.grid_of(f"{number}.tiff"), as_csv(CELLS), variant)

    def test_nan_and_the_lowest_float_are_missing_data(self):
        for mark, nodata in [(np.nan, None), (np.nan, np.nan), (-3.4028235e38, -3.40282e38)]:
            cells = np.where(CELLS == 127, mark, CELLS).astype(np.float32)
            self.assertEqual(self.grid_of(self.raster("a.tif", cells, nodata=nodata)),
                             as_csv(CELLS))

    def test_signed_bytes_transparent_floats_and_feet(self):
        def costs(name):
            words = ["field", "--elevation", name, "--climb", "1,0", "--from", "0,0"]
            return self.json(*words)["costs"][0]

        self.raster("a.tif", np.array([[1, -2, 8, -1]], np.int8), nodata=-1)
        self.assertEqual(costs("a.tif"), [0, 1, 12, None])
        self.raster("b.tif", np.array([[1.0, -2, 8, -1]]), nodata=-1)
        self.shell("gdalwarp -q -dstalpha -ot Float32 b.tif alpha.tif")
        self.assertEqual(costs("alpha.tif"), [0, 1, 12, None])
        with rasterio.open(self.folder / "b.tif", "r+") as file:
            file.units = ["ft"]
        self.assertAlmostEqual(costs("b.tif")[2], 2 + 3.048)

    def test_a_raster_that_is_south_up_lies_in_the_same_place(self):
        self.raster("a.tif", CELLS[::-1], Affine(30, 0, 500000, 0, 30, 5000000 - 2100))
        self.assertEqual(self.grid_of("a.tif"), as_csv(CELLS))
        self.assertEqual(self.json("check", "a.tif")["files"][0]["frame"]["origin"],
                         [500000, 5000000 - 2100])

    def test_the_ends_of_the_range_of_costs_survive_32_bits(self):
        self.raster("a.tif", np.array([[1, 1e-9, 1e9]], np.float32), nodata=None)
        costs = self.json("field", "a.tif", "--from", "0,0")["costs"][0]
        np.testing.assert_allclose(costs, [0, 1e-9, 1e9], rtol=1e-7)

    def test_what_is_ambiguous_is_refused_by_name(self):
        self.raster("bands.tif", np.stack([CELLS + 1, CELLS]))
        self.assert_refused(["check", "bands.tif"], "2 bands", "--band")
        self.assertEqual(self.grid_of("bands.tif", "--band", "2"), as_csv(CELLS))
        self.assert_refused(["check", "bands.tif", "--band", "3"], "no band 3")
        self.raster("turned.tif", transform=UTM * Affine.rotation(10))
        self.assert_refused(["check", "turned.tif"], "rotated", "gdalwarp")
        self.assert_refused(["check", self.raster("zero.tif", CELLS * 0)], "cell 0,0", "--legend")
        self.assert_refused(["check", self.raster("c.tif", CELLS + 0j, nodata=None)], "complex")

    def test_a_cut_or_oversized_file_is_refused_in_little_memory(self):
        def cap():
            if "sanitized" not in str(PROGRAM):
                resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

        for options in [{}, {"compress": "deflate", "tiled": True}]:
            whole = (self.folder / self.raster("a.tif", **options)).read_bytes()
            for size in [3, 8, 100, 300, len(whole) // 2, len(whole) - 1]:
                self.assert_refused(["check", self.write("cut.tif", whole[:size])], "cut.tif",
                                    preexec_fn=cap)
        spoilt = whole[:-2000] + bytes(2000)
        self.assert_refused(["check", self.write("spoilt.tif", spoilt)], "damaged")
        for side, cause in [(60000, "16384"), (16000, "damaged")]:
            claims = (self.folder / self.raster("a.tif")).read_bytes()
            for tag, old in [(256, 50), (257, 70)]:
                claims = claims.replace(struct.pack("<HHIH", tag, 3, 1, old),
                                        struct.pack("<HHIH", tag, 3, 1, side))
            self.assert_refused(["check", self.write("big.tif", claims)], cause, preexec_fn=cap)

    def test_files_that_name_other_files_are_not_followed(self):
        self.raster("a.tif")
        self.shell("gdal_translate -q -of VRT a.tif a.vrt; cp a.vrt b.tif")
        self.assert_refused(["check", "a.vrt"], "not followed")
        self.assert_refused(["check", "b.tif"], "no TIFF")
        self.assert_refused(["check", f"/vsisubfile/0,{self.folder}/a.tif"], "cannot")
        shutil.copy(self.folder / "a.vrt", self.folder / "a.tif.msk")
        self.assert_refused(["check", "a.tif"], "a.tif.msk")
        self.write(self.raster("c.tif") + ".aux.xml",
                   '<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">a.vrt</MDI>'
                   "</Metadata></PAMDataset>")
        self.assert_refused(["check", "c.tif"], "not followed")

    def test_without_the_module_only_a_geotiff_is_refused(self):
        self.gridpath("convert", self.raster("a.tif"), "a.asc")
        alone = shutil.copy(PROGRAM, self.folder)
        for name, code, cause in [("a.asc", 0, ""), ("a.tif", 2, "libgdal-dev")]:
            result = subprocess.run([alone, "check", name], cwd=self.folder, text=True,
                                    capture_output=True)
            self.assertEqual(result.returncode, code)
            self.assertIn(cause, result.stderr)


class Writing(GeoTiffTest):
    def test_outputs_lie_where_the_input_does(self):
        for crs, transform in [("EPSG:32633", UTM * Affine.scale(1, 1.5)),
                               ("EPSG:4326", Affine(0.01, 0, 10.25, 0, -0.01, 60.5))]:
            given = self.info(self.raster("a.tif", transform=transform, crs=crs))
            self.gridpath("convert", "a.tif", "b.asc")
            self.gridpath("field", "b.asc", "--to", "3,4", "-o", "field.tif")
            self.gridpath("corridor", "a.tif", "--from", "3,4", "--to", "9,9", "-o", "through.tiff")
            for name in ["b.asc", "field.tif", "through.tiff"]:
                with rasterio.open(self.folder / name) as file:
                    np.testing.assert_allclose(file.transform.to_gdal(), given["geoTransform"],
                                               1e-12)
                    self.assertEqual(file.crs, rasterio.CRS.from_string(crs), name)
                    np.testing.assert_equal(file.read(1, masked=True).mask, CELLS == 127)
            with rasterio.open(self.folder / "field.tif") as file:
                costs = self.json("field", "a.tif", "--to", "3,4")["costs"]
                np.testing.assert_allclose(file.read(1, masked=True).filled(np.nan),
                                           np.array(costs, float), 1e-12)

    def test_the_files_beside_a_replaced_raster_do_not_change_the_new_one(self):
        self.raster("a.tif")
        self.shell("gdal_translate -q -co PROFILE=BASELINE -a_nodata none -mask mask a.tif b.tif")
        self.gridpath("convert", "a.tif", "b.asc")
        for name in ["b.tif", "b.asc"]:
            self.gridpath("convert", self.write("c.csv", "0,0\n"), name)
        self.assertEqual(sorted(path.name for path in self.folder.glob("b.*")), ["b.asc", "b.tif"])

    def test_a_projection_that_needs_a_file_of_its_own_gets_one(self):
        crs = "+proj=ob_tran +o_proj=longlat +o_lat_p=40 +o_lon_p=0 +lon_0=10 +datum=WGS84"
        self.raster("a.tif", transform=Affine(0.1, 0, 0, 0, -0.1, 5), crs=crs)
        self.gridpath("convert", "a.tif", "b.tif")
        self.assertIn("ob_tran", self.info("b.tif")["coordinateSystem"]["wkt"])

    def test_a_full_disk_is_an_error(self):
        self.assert_refused(["convert", self.raster("a.tif"), "/dev/full", "--format=tif"], "space")

    def test_the_command_for_rasters_that_do_not_line_up_mends_them(self):
        self.raster("map.tif")
        for transform, crs in [(UTM * Affine.translation(-0.5, 0), "EPSG:32633"),
                               (Affine(0.001, 0, 14.99, 0, -0.001, 45.16), "EPSG:4326"),
                               (UTM, "EPSG:32634")]:
            self.raster("dem.tif", CELLS * 0, transform, crs)
            words = ["field", "map.tif", "--to", "5,5", "--elevation"]
            error = self.gridpath(*words, "dem.tif", code=2).stderr
            self.assertIn("gdalwarp -t_srs EPSG:32633", error)
            self.shell(error[error.index("gdalwarp"):].strip() + " -overwrite")
            self.gridpath(*words, "dem-lined-up.tif", code=int(crs == "EPSG:32634"))
