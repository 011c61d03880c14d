"""Tests ASCII rasters as ESRI's tools, GDAL and GRASS write them."""

from testing.harness import MapTest

COSTS = "# gridpath: cells=costs\n"
HEADER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9999\n"
GRASS = "north: 220\nsouth: 200\neast: 130\nwest: 100\nrows: 2\ncols: 3\n"
CELLS = "1 2.5 -9999\n4 1 1\n"
GRID = COSTS + "1,2.5,0\n4,1,1\n"
DEGREES = 'GEOGCS["WGS 84",DATUM["WGS_1984"],UNIT["degree",0.0174532925199433]]'


class Cells(MapTest):
    def test_headers_as_tools_write_them(self):
        for text in [
                HEADER + CELLS, HEADER + " 1.0 2,5\t-9999.0 4\r\n1\r\n1",
                "CELLSIZE 1\nNROWS 2\nYLLCENTER 0\nNCOLS 3\nxllcenter 0\n1 2.5 -9999 4 1 1",
                HEADER.replace("cellsize 10", "dx 10\ndy 10.000001") + CELLS]:
            self.assert_reads("a.asc", text, GRID)

    def test_words_for_missing_data_are_walls(self):
        for word in ["nan", "-nan", "NaN", "-nan(ind)", "null", "NULL", "*", "-1.#INF", "1.#INF00",
                     "1.#QNAN", "-1.#IND", "inf"]:
            cells = CELLS.replace("-9999", word)
            self.assert_reads("a.asc", HEADER + cells, GRID, "--legend=*=1")
            self.assert_reads("a.asc", HEADER.replace("-9999", word) + cells, GRID)
        self.assert_reads("a.asc", HEADER + "* null 1 1 1 1", COSTS + "0,7,1\n1,1,1\n",
                          "--legend=null=7")

    def test_the_mark_and_the_cells_may_differ_by_32_bits(self):
        for mark, cell in [("255", "255"), ("0", "0.0"), ("999.9", "999.9000244140625"),
                           ("999.9000244140625", "999.9"), ("0.1", "0.100000001"),
                           ("3.4028234663852885981e+38", "3.402823e+38")]:
            text = HEADER.replace("-9999", mark) + CELLS.replace("-9999", cell)
            self.assert_reads("a.asc", text, GRID)
            self.assert_reads("a.asc", text, GRID.replace(",0", ",7"), f"--legend={mark}=7")
        self.assert_reads("a.asc", HEADER.replace("-9999", "2.501") + "1 2.5 2.501 4 1 1", GRID)

    def test_a_cost_of_0_needs_a_legend(self):
        text = HEADER + "1 2.5 0 4 1 1"
        for options in [[], ["--cells=costs"], ["--legend=4=4,*=1"]]:
            self.assert_fault("a.asc", text, "--legend '0=wall'", *options)
        self.assert_reads("a.asc", text, GRID, "--legend=0=wall")
        self.assert_reads("a.asc", text, GRID.replace(",0", ",0.001"), "--legend=0-0.5=0.001")
        self.assert_reads("a.asc", HEADER + "0 1 0 0 0 -9999", "0,1,0\n0,0,1\n", "--cells=walls")
        self.assert_reads("a.asc", HEADER + "1 2.5 -1 4 1 1", GRID, note="1 cell below 0")

    def test_the_header_of_grass(self):
        for text in [GRASS + "1 2.5 *\n4 1 1", GRASS.replace(": ", ":") + "1 2.5 *\n4 1 1",
                     GRASS + "null: void\ntype: float\n1 2.5 void 4 1 1",
                     GRASS + "null: 9\nmultiplier: 0.5\n2 5 9 8 2 2"]:
            self.assertEqual(self.gridpath("convert", self.write("a.asc", text), "-",
                                           "--format=asc").stdout, HEADER + CELLS)
        self.assert_reads("a.asc", GRASS + "type: int\n1 2.5 * 4 1 1", GRID.replace("2.5", "2"))

    def test_the_scale_and_offset_that_gdal_keeps_beside_it(self):
        self.write("a.asc.aux.xml", '<PAMDataset><PAMRasterBand band="1"><Offset>1</Offset>'
                   "<Scale>0.5</Scale></PAMRasterBand></PAMDataset>")
        self.assert_reads("a.asc", HEADER + "0 3 -9999 6 0 0", GRID, note="scale 0.5")
        self.write("a.asc.aux.xml", "<PAMDataset>")
        self.assert_fault("a.asc", HEADER + CELLS, "a.asc.aux.xml: this is not valid XML")

    def test_it_is_written_where_it_lay(self):
        for text in [HEADER + CELLS, HEADER.replace("cellsize 10", "dx 1\ndy 2") + CELLS]:
            self.assertEqual(self.gridpath("convert", self.write("a.asc", text), "-",
                                           "--format=asc").stdout, text)

    def test_faults(self):
        for text, cause in [
                (HEADER + "1 1 1 1", "after 1 whole row"), (HEADER + "1 " * 7, "more"),
                (HEADER + "1 1 1\n1 x 1", ":8: 'x'"), (HEADER[8:] + "1", "lacks ncols"),
                (HEADER + "nrows 2", "twice"), (HEADER + "dy 2", "both cellsize and dy"),
                ("ncol 3", "'ncol' is none of the keys"), ("north: 4", "lacks cols:"),
                ("north: x", "cannot be 'x'"), (GRASS + "type: text", "'text'"), ("", "lacks"),
                (GRASS.replace("220", "100"), "positive"),
                (HEADER + "2e-10", "not between 1e-09 and 1e+09"), (HEADER + "4e9", "scale")]:
            self.assert_fault("a.asc", text, cause)


class Shapes(MapTest):
    def assert_never_searched(self, text, *causes):
        self.write("a.asc", text)
        self.write("a.scen", "0 a.asc 3 2 0 0 1 0 2.5\n")
        self.write("w.json", '{"map": "a.asc", "units": [{"name": "a", "at": [0, 0]}]}')
        ends = ["--from=0,0", "--to=1,1"]
        for words in [["solve", "a.asc", *ends], ["solve", "a.asc", "--world", *ends],
                      ["field", "a.asc", ends[0]], ["sight", "a.asc", *ends, "--radius=1"],
                      ["bench", "a.scen"], ["check", "a.scen"], ["simulate", "w.json"]]:
            self.assert_refused(words, "a.asc", *causes)
        self.assertIsNone(self.json("check", "a.asc")["files"][0]["frame"])
        self.gridpath("sight", "a.asc", *ends)
        self.gridpath("draw", "a.asc")
        self.assert_reads("a.asc", text, GRID, note="add its .prj")

    def steps_in(self, text, place):
        """Returns the lengths of a step east and a step north, on ground of cost 1."""
        self.write("a.asc", text + "1 1 1 1 1 1")
        costs = self.json("field", "a.asc", "--world", f"--from={place}")["costs"]
        return round(costs[1][1]), round(costs[0][0])

    def test_cells_that_are_not_square(self):
        for text in [HEADER.replace("cellsize 10", "dx 10\ndy 20"), GRASS.replace("220", "240")]:
            self.assertEqual(self.steps_in(text, "101,201"), (10, 20))

    def test_degrees(self):
        grass = "north: 60:02N\nsouth: 60N\neast: 9:57W\nwest: 10W\nrows: 2\ncols: 3\n"
        self.assertEqual(self.steps_in(grass, "-10,60"), (930, 1857))
        near = HEADER.replace("100", "10").replace("200", "60").replace("size 10", "size 0.01")
        for name, text in [("a.prj", DEGREES), ("a.PRJ", "Projection GEOGRAPHIC\nUnits DD\n"),
                           ("a.asc.aux.xml", f"<PAMDataset><SRS>{DEGREES}</SRS></PAMDataset>")]:
            sidecar = self.write(name, text)
            self.assertEqual(self.steps_in(near, "10,60"), (558, 1114))
            self.gridpath("convert", "a.asc", "b.asc")
            self.assertTrue(self.json("check", "b.asc")["files"][0]["frame"]["in_degrees"])
            self.assert_fault("a.asc", HEADER + CELLS, "is in degrees, but")
            sidecar.unlink()

    def test_without_a_prj_the_cell_size_shows_degrees(self):
        near = HEADER.replace("100", "10").replace("200", "60")
        for size in ["0.00025", "0.008333333333"]:
            text = near.replace("cellsize 10", "cellsize " + size) + CELLS
            self.assert_never_searched(text, "has no .prj")
        self.assert_reads("b.asc", near.replace("cellsize 10", "cellsize 0.05") + CELLS, GRID)
        self.write("a.prj", f'PROJCS["UTM 32N",{DEGREES},UNIT["metre",1]]')
        self.assert_reads("a.asc", text, GRID)
