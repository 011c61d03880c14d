"""Tests arrays, pictures and ROS maps, written by NumPy and Pillow where possible."""

import io
import itertools
import struct

import numpy as np
from PIL import Image

from testing.harness import MapTest

COSTS = "# gridpath: cells=costs\n"
WALLS = np.array([[0, 1, 0], [0, 0, 1]])
PLAIN = "0,1,0\n0,0,1\n"
ROS = ("image: pics/a.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\n"
       "occupied_thresh: 0.65\nfree_thresh: 0.196\n")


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
        upright, turned = Image.Exif(), Image.Exif()
        upright[0x112], turned[0x112] = 1, 6
        self.assert_reads("a.jpg", picture(255 - 255 * blocks, "JPEG", exif=upright), expected)
        self.assert_fault("a.jpg", picture(255 - 255 * blocks, "JPEG", exif=turned), "turned")

    def test_colours(self):
        row = picture([[[0x22, 0x66, 0xFF], [0, 0, 0], [255] * 3, [255, 0, 0]]], "PNG")
        self.assert_reads("a.png", row, COSTS + "5,0,1,2\n", "--legend=#2266FF=5,#f00=2")
        self.assert_reads("a.png", row, COSTS + "5,0,1,0\n", "--legend=#2266ff=5", note="#ff0000")
        self.assert_reads("a.png", row, "0,0,0,0\n", "--legend=#123456=5,*=1", note="no pixel")
        self.assert_fault("a.png", row, "'#12345'", "--legend=#12345=1")
        self.assert_fault("a.png", row, "some have #2266ff", "--legend=#2266fe=wall,*=1")
        self.assert_fault("a.png", row, "a picture has colours", "--legend=255=wall")
        self.assert_reads("a.jpg", picture([[[0x22, 0x66, 0xFF]]], "JPEG", quality=30),
                          COSTS + "5\n",
                          "--legend=#2266ff=5", note="JPEG")

    def test_a_grey_level_as_a_cost(self):
        self.assert_reads("a.png", picture([[0, 1, 200]], "PNG"), COSTS + "0,1,200\n",
                          "--cells=costs")
        for name, data in [("a.png", picture([[0, 1, 9000]], "PNG", np.uint16)),
                           ("a.pgm", b"P5 3 1 65535\n\0\0\0\1\x23\x28")]:
            self.assert_reads(name, data, COSTS + "0,1,9000\n", "--cells=costs")
        self.assert_reads("a.pgm", "P2 1 1 65535 65535", COSTS + "65535\n", "--cells=costs")

    def test_unknown_space_is_never_crossed_unasked(self):
        for name, data, cause in [
                ("a.pgm", "P2 3 1 255 0 205 254", "grey 205"),
                ("a.png", picture([[[0, 255], [0, 0], [255, 255]]], "PNG"), "transparent")]:
            self.assert_fault(name, data, cause)
            self.assert_fault(name, data, "--unknown wall")
            self.assert_reads(name, data, "1,1,0\n", "--unknown=wall")
            self.assert_reads(name, data, "1,0,0\n", "--unknown=free")
        self.assert_reads("a.pgm", "P2 3 1 255 0 205 254", "1,1,0\n", "--threshold=206")


def bmp(width, height, depth, pixels, compression=0, tables=b""):
    """Returns a BMP file with the usual header. `tables` is its palette or its bit masks."""
    start = 54 + len(tables)
    return (b"BM" + struct.pack("<IIIIiiHHI20x", start + len(pixels), 0, start, 40, width, height,
                                1, depth, compression) + tables + pixels)


class Bmp(MapTest):
    WHITE_AND_BLACK = b"\xff\xff\xff\0\0\0\0\0"

    def test_as_pillow_writes_it(self):
        for mode in ["1", "L", "P", "RGB", "RGBA"]:
            Image.fromarray(np.uint8(255 - 255 * WALLS)).convert(mode).save(self.folder / "b.bmp")
            self.assert_reads("a.bmp", (self.folder / "b.bmp").read_bytes(), PLAIN)
        self.assert_reads("a.bmp", picture([[[0x22, 0x66, 0xFF]]], "BMP"), COSTS + "5\n",
                          "--legend=#2266ff=5")
        self.assert_reads("a.bmp", picture([[[9, 9, 9, 0], [9, 9, 9, 255]]], "BMP"), "0,1\n",
                          note="transparent")

    def test_the_other_layouts(self):
        palette = self.WHITE_AND_BLACK
        oldest = (b"BM" + struct.pack("<IIIIHHHH", 40, 0, 32, 12, 3, 2, 1, 1)
                  + b"\xff\xff\xff\0\0\0" + b"\x20\0\0\0\x40\0\0\0")
        for data in [
                oldest, bmp(3, -2, 4, b"\x01\0\0\0\0\x10\0\0", 0, palette),
                bmp(3, 2, 8, b"\2\0\1\1\0\0" + b"\0\3\0\1\0\0\0\1", 1, palette),
                bmp(3, 2, 4, b"\0\3\0\x10\0\0" + b"\3\x01\0\0\0\1", 2, palette),
                bmp(3, 2, 16, struct.pack("<8H", 0x7FFF, 0x3E0, 0x7C1F, 0, 0x3E0, 0, 0x7FFF, 0)),
                bmp(3, 2, 16, struct.pack("<8H", 0xFFFF, 0x7E0, 0xF81F, 0, 0x7E0, 0, 0xFFFF, 0), 3,
                    struct.pack("<3I", 0xF800, 0x7E0, 0x1F)),
                bmp(3, -2, 32, (0xFFFFFF * (1 - WALLS)).astype("<u4").tobytes())]:
            self.assert_reads("a.bmp", data, PLAIN)

    def test_faults(self):
        palette = self.WHITE_AND_BLACK
        for data, cause in [
                (b"GIF89a", "not a BMP"), (bmp(3, 2, 24, bytes(23)), "cut short"),
                (bmp(16384, 16384, 32, b""), "cut short"), (bmp(1, -2**31, 8, b""), "limit"),
                (bmp(1, 1, 0, b"", 5), "compression 5"),
                (bmp(1, 1, 8, b"\2\0\0\0", 0, palette), "not in the palette"),
                (bmp(3, 2, 8, b"\3\0\0\1", 1, palette), "skips pixels"),
                (bmp(3, 1, 8, b"\1\0\0\2\1\0\1\0\0\1", 1, palette), "skips pixels"),
                (bmp(3, 1, 8, b"\x20\0\0\1", 1, palette), "longer")]:
            self.assert_fault("a.bmp", data, cause)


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

    def test_grey_205_is_unknown_whatever_the_saver_wrote(self):
        yaml = ROS.replace("0.196", "0.25")
        self.assert_ros([204, 205, 206], yaml, "0,1,0\n", note="1 unknown cell")
        self.assert_ros([204, 205, 206], yaml, "0,0,0\n", "--unknown=free", note="as free")
        self.assert_ros([205], yaml + "mode: scale\n", "0\n")
        for name, data in [("a.bmp", picture([[205]], "BMP")), ("a.jpg", picture([[203]], "JPEG")),
                           ("a.png", picture([[205 * 257]], "PNG", np.uint16))]:
            self.write(name, data)
            self.assert_reads("a.yaml", yaml.replace("pics/a.pgm", name), "1\n", note="1 unknown")

    def test_a_pixel_exactly_at_a_threshold_is_on_its_far_side(self):
        yaml = ROS.replace("0.65", "0.6").replace("0.196", "0.2")
        self.assert_ros([102, 103, 203, 204], yaml, "1,1,1,0\n", note="2 unknown")
        self.assert_ros([102, 103, 203, 204], yaml, "1,0,0,0\n", "--unknown=free", note="2 unknown")
        self.assert_ros([153, 51], yaml.replace("negate: 0", "negate: 1"), "1,0\n")

    def test_as_people_save_it(self):
        for text in [ROS.replace("\n", "\r"), "\ufeff" + ROS.replace("\n", "\r\n"),
                     ROS.replace(": ", ":\xa0"), ROS.replace("/", "\\")]:
            self.assert_ros([0, 254], text, "1,0\n")

    def test_the_modes_scale_and_raw(self):
        scale = ROS.replace("0.65", "0.75").replace("0.196", "0.25") + "mode: scale\n"
        self.assert_ros([255, 153, 0], scale, COSTS + "1,4,0\n", note="1 + N/10")
        self.assert_ros([255, 153, 0], scale, "0,1,1\n", "--legend=30-99=wall")
        self.assert_ros([0, 50, 100, 101], ROS + "mode: raw", COSTS + "1,6,0,0\n", note="1 unknown")

    def test_transparent_pixels_are_unknown_and_colours_go_by_their_luma(self):
        """By the mean of their channels, yellow would be unknown and green occupied."""
        self.write("a.png", picture([[[255, 255, 255, 254], [255, 255, 0, 255], [0, 255, 0, 255],
                                      [255, 0, 0, 255]]], "PNG"))
        yaml = ROS.replace("pics/a.pgm", "a.png")
        self.assert_reads("a.yml", yaml, "1,0,1,1\n", note="2 unknown")
        self.assert_reads("a.yml", yaml, "0,0,0,1\n", "--unknown=free", note="2 unknown")
        self.write("a.png", picture([[[0, 0, 0, 0], [0, 100, 0, 255]]], "PNG"))
        self.assert_reads("a.yml", yaml + "mode: raw", COSTS + "1,6.8\n", note="N/10")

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
