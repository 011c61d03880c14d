"""Arrays, pictures, robots' maps and rasters, written by NumPy and Pillow where they can be."""

import io
import itertools

import numpy as np
from PIL import Image

from testing.harness import MapTest

COSTS = "# gridpath: cells=costs\n"
WALLS = np.array([[0, 1, 0], [0, 0, 1]])
PLAIN = "0,1,0\n0,0,1\n"
ROS = ("image: pics/a.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\n"
       "occupied_thresh: 0.65\nfree_thresh: 0.196\n")
HEADER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9999\n"


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def picture(array, kind, dtype=np.uint8, **options):
    stream = io.BytesIO()
    Image.fromarray(np.array(array, dtype)).save(stream, kind, **options)
    return stream.getvalue()


class Numpy(MapTest):
    def test_every_type_and_layout(self):
        for kind, end, order in itertools.product(
                "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split(), "<>", "CF"):
            self.assert_reads("a.npy", npy(WALLS.astype(end + kind, order=order)), PLAIN)
        for version in [(2, 0), (3, 0)]:
            self.assert_reads("a.npy", npy(WALLS, version), PLAIN)

    def test_costs(self):
        for kind in ["<f2", ">f4", "<f8"]:
            self.assert_reads("a.npy", npy(np.array([[2.5, -3, np.inf, 0.125]], kind)),
                              COSTS + "2.5,0,0,0.125\n", "--cells=costs")
        self.assert_reads("a.npy", npy(np.array([[-1, 300]], ">i2")), COSTS + "7,2\n",
                          "--legend=-1=7,256-999=2")

    def test_a_legend_finds_numbers_of_32_bits(self):
        for legend in ["0.1=wall,0.3=wall", "0.1-0.3=wall"]:
            self.assert_reads("a.npy", npy(np.array([[0.1, 0.3, 1]], "f4")), "1,1,0\n",
                              "--cells=costs", "--legend", legend)

    def test_it_is_written_as_numpy_reads_it(self):
        for text, array in [(PLAIN, WALLS), (COSTS + "2.5,0\n", [[2.5, 0]])]:
            self.gridpath("convert", self.write("a.csv", text), "a.npy")
            np.testing.assert_array_equal(np.load(self.folder / "a.npy"), array)

    def test_faults(self):
        for data, cause in [
                (npy(WALLS.astype(object)), "Python objects"), (npy(WALLS + 0j), "'<c16'"),
                (npy(np.zeros((2, 2, 3))), "(2,2,3)"), (npy(np.zeros(2)), "two dimensions"),
                (npy(np.zeros((2, 2), "f4,f4")), "named fields"), (npy(WALLS)[:-1], "cut short"),
                (npy(np.asfortranarray([[0, 0, 0], [0, 0, np.nan]])), "[1, 2]: 'nan'"),
                (npy(WALLS * 2), "--cells costs"), (b"PK\3\4", ".npz")]:
            self.assert_fault("a.npy", data, cause)


class Pictures(MapTest):
    def test_netpbm(self):
        for name, data in [
                ("a.pgm", picture(255 - 255 * WALLS, "PPM")),
                ("a.pbm", picture(1 - WALLS, "PPM", bool)),
                ("a.ppm", picture(np.dstack([255 - 255 * WALLS] * 3), "PPM")),
                ("a.pbm", "P1 3 2 010\n001"),
                ("a.pgm", "P2\r\n# by hand\r\n3 2 9\r\n9 0 5\r\n9 9 4")]:
            self.assert_reads(name, data, PLAIN)
        for data, cause in [(b"P5 3 2 255\n\0", "cut short"),
                            (b"P5 99999 9 255\n", "limit is 16384"),
                            ("P2 1 1 9 10", "above"), (b"P5\r\n1 1\r\n255\r\n\xff", "CRLF")]:
            self.assert_fault("a.pgm", data, cause)

    def test_jpeg(self):
        blocks = np.kron(WALLS, np.ones((8, 8), int))
        expected = "".join(",".join(map(str, row)) + "\n" for row in blocks)
        for progressive in [False, True]:
            whole = picture(255 - 255 * blocks, "JPEG", progressive=progressive)
            self.assert_reads("a.jpeg", whole, expected)
            self.assert_fault("a.jpg", whole[:-9], "cannot be read")
        for orientation, note in [(1, None), (6, "turned")]:
            exif = Image.Exif()
            exif[0x112] = orientation
            self.assert_reads("a.jpg", picture(255 - 255 * blocks, "JPEG", exif=exif), expected,
                              note=note)

    def test_colours(self):
        row = picture([[[0x22, 0x66, 0xFF], [0, 0, 0], [255] * 3, [255, 0, 0]]], "PNG")
        self.assert_reads("a.png", row, COSTS + "5,0,1,2\n", "--legend=#2266FF=5,#f00=2")
        self.assert_reads("a.png", row, COSTS + "5,0,1,0\n", "--legend=#2266ff=5", note="#ff0000")
        self.assert_reads("a.png", row, "0,0,0,0\n", "--legend=#123456=5,*=1", note="no pixel")
        self.assert_fault("a.png", row, "'#12345'", "--legend=#12345=1")
        self.assert_reads("a.jpg", picture([[[0x22, 0x66, 0xFF]]], "JPEG", quality=30),
                          COSTS + "5\n",
                          "--legend=#2266ff=5", note="JPEG")

    def test_a_grey_level_as_a_cost(self):
        self.assert_reads("a.png", picture([[0, 1, 200]], "PNG"), COSTS + "0,1,200\n",
                          "--cells=costs")
        for name, data in [("a.png", picture([[0, 1, 9000]], "PNG", np.uint16)),
                           ("a.pgm", b"P5 3 1 65535\n\0\0\0\1\x23\x28")]:
            self.assert_reads(name, data, COSTS + "0,1,9000\n", "--cells=costs")
        self.assert_fault("a.pgm", "P2 1 1 65535 10001", "highest cost", "--cells=costs")

    def test_the_grey_of_unknown_space_gets_a_note(self):
        self.assert_reads("a.pgm", "P2 3 1 255 0 205 254", "1,0,0\n", note="grey 205")


class Ros(MapTest):
    def assert_ros(self, levels, yaml, grid, *options, note=None):
        self.write("maps/pics/a.pgm", picture([levels], "PPM"))
        self.assert_reads("maps/a.yaml", yaml, grid, *options, note=note)

    def test_thresholds_negate_and_unknown_space(self):
        levels = [0, 89, 90, 205, 206, 254]
        self.assert_ros(levels, ROS, "1,1,1,1,0,0\n", note="2 unknown cells read as walls")
        self.assert_ros(levels, ROS, "1,1,0,0,0,0\n", "--unknown=free", note="as free")
        for negate in ["1", "true"]:
            self.assert_ros([0, 49, 166], ROS.replace("negate: 0", "negate: " + negate), "0,0,1\n")
        self.assert_ros([205], ROS.replace("0.196", "0.25"), "0\n", note="grey 205")

    def test_as_people_save_it(self):
        for text in [ROS.replace("\n", "\r"), "\ufeff" + ROS.replace("\n", "\r\n"),
                     ROS.replace(": ", ":\xa0"), ROS.replace("/", "\\")]:
            self.assert_ros([0, 254], text, "1,0\n")

    def test_the_modes_scale_and_raw(self):
        scale = ROS.replace("0.65", "0.75").replace("0.196", "0.25") + "mode: scale\n"
        self.assert_ros([255, 153, 0], scale, COSTS + "1,4,0\n", note="1 + N/10")
        self.assert_ros([255, 153, 0], scale, "0,1,1\n", "--legend=30-99=wall")
        self.assert_ros([0, 50, 100, 101], ROS + "mode: raw", COSTS + "1,6,0,0\n", note="1 unknown")

    def test_transparent_pixels_are_unknown_and_colours_are_averaged(self):
        self.write("a.png", picture([[[255, 255, 255, 0], [0, 255, 0, 255], [255] * 4]], "PNG"))
        self.assert_reads("a.yml", ROS.replace("pics/a.pgm", "a.png"), "0,1,0\n", "--unknown=free",
                          note="1 unknown")

    def test_faults(self):
        aliases = "a0: &a0 [1]\n" + "".join(
            f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(40))
        for text, cause in [
                (ROS, "cannot find the image 'pics/a.pgm'"), (ROS + "mode: x", ":7: mode"),
                (ROS.replace("0.05", "0,05"), ":2: resolution"), (ROS + "negate: 1", "only once"),
                (ROS.replace(", 0.0]", "]"), "[x, y, yaw]"), ("a: b", "'image'"), ("", "keys"),
                (aliases + ROS.replace("[-1.0, 2.0, 0.0]", "*a40"), "origin"),
                ("[" * 9000, "not valid YAML"), ("#" * 70000, "limit")]:
            self.assert_fault("a.yaml", text, cause)


class Esri(MapTest):
    GRID = COSTS + "1,2.5,0\n4,1,1\n"

    def test_headers_as_tools_write_them(self):
        for text in [
                HEADER + "1 2.5 -9999\n4 1 1\n", HEADER + " 1.0 2,5\t-9999.0 4\r\n1\r\n1",
                "CELLSIZE 1\nNROWS 2\nYLLCENTER 0\nNCOLS 3\nxllcenter 0\n1 2.5 -9999 4 1 1",
                HEADER.replace("-9999", "nan") + "1 2.5 nan 4 1 1",
                HEADER.replace("-9999", "255") + "1 2.5 255 4 1 1",
                HEADER.replace("-9999", "3.4028234663852885981e+38") + "1 2.5 3.402823e+38 4 1 1"]:
            self.assert_reads("a.asc", text, self.GRID)
        self.assert_reads("a.asc", HEADER + "1 2.5 0 4 1 1", self.GRID, note="0 or less")
        self.assert_reads("a.asc",
                          HEADER.replace("cellsize 10", "dx 1\ndy 2") + "1 2.5 -9999 4 1 1",
                          self.GRID, note="read as squares")

    def test_it_is_written_where_it_lay(self):
        text = HEADER + "1 2.5 -9999\n4 1 1\n"
        self.assertEqual(self.gridpath("convert", self.write("a.asc", text), "-",
                                       "--format=asc").stdout,
                         text)

    def test_faults(self):
        for text, cause in [(HEADER + "1 1 1 1", "after 1 whole row"), (HEADER + "1 " * 7, "more"),
                            (HEADER + "1 1 1\n1 x 1", ":8: 'x'"), (HEADER[8:] + "1", "lacks ncols"),
                            (HEADER + "nrows 2", "twice"), ("north: 4", "'north:'"), ("", "lacks")]:
            self.assert_fault("a.asc", text, cause)
