"""Tests which cells a Tiled map's lines, shapes, classes, offsets and large tiles turn to walls."""

import itertools
import json
import random

from testing.harness import TILED, MapTest

COSTS = "# gridpath: cells=costs\n"
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def level(*parts: str, width: int = 4, height: int = 3, more: str = "") -> str:
    """Returns the XML of a Tiled map whose cells are 10 pixels a side."""
    text = "".join(parts).replace("SIZE", f'width="{width}" height="{height}"')
    return (f'<map width="{width}" height="{height}" tilewidth="10" tileheight="10" {more}>'
            f"{text}</map>")


def tile_set(*parts: str, first: int = 1, size: tuple[int, int] = (10, 10), more: str = "") -> str:
    return (f'<tileset firstgid="{first}" tilewidth="{size[0]}" tileheight="{size[1]}" {more}>'
            f'{"".join(parts)}</tileset>')


def tiles(rows: str, *parts: str, name: str = "t", more: str = "", flips: int = 0) -> str:
    ids = ",".join(str(int(id) and int(id) + flips) for id in rows.replace(" ", ""))
    return (f'<layer name="{name}" SIZE {more}>{"".join(parts)}'
            f'<data encoding="csv">{ids}</data></layer>')


def objects(*parts: str, name: str = "o", more: str = "") -> str:
    return f'<objectgroup name="{name}" {more}>{"".join(parts)}</objectgroup>'


def box(x: float, y: float, width: float, height: float, inner: str = "", more: str = "") -> str:
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inner}</object>'


def line(points: str, kind: str = "polyline") -> str:
    return f'<object><{kind} points="{points}"/></object>'


def marked(value: object, name: str = "solid") -> str:
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def tile(id: int, *parts: str, more: str = "") -> str:
    return f'<tile id="{id}" {more}>{"".join(parts)}</tile>'


def project(value: object = True, **fields: object) -> str:
    members = [{"name": "solid", "value": value}]
    return json.dumps({"propertyTypes": [{"name": "Rock", "members": members} | fields]})


class TiledTest(MapTest):
    def assert_walls(self, content: str, rows: str, *options: str, name: str = "a.tmx") -> None:
        found = self.read(name, content, *options)[0].replace(",", "").split()
        self.assertEqual(found, rows.split(), content)

    def assert_unclear(self, content: str, cause: str, *options: str) -> None:
        self.assert_fault("a.tmx", content, cause, *options)


class Lines(TiledTest):
    def assert_fence(self, shapes: str, rows: str) -> None:
        self.assert_walls(level(objects(shapes)), rows, "--layer=o")

    def test_a_polyline_blocks_the_cells_that_it_passes_through(self):
        self.assert_fence(line("15,0 15,20"), "0100 0100 0000")
        self.assert_fence(line("5,25 5,5 35,5 35,25"), "1111 1001 1001")
        self.assert_fence(box(15, 0, 25, 30, '<polyline points="0,0 0,20"/>'), "0100 0100 0000")

    def test_a_line_through_corners_leaves_no_diagonal_gap(self):
        self.assert_fence(line("0,0 30,30"), "1000 1100 0110")
        self.assert_fence(line("0,30 30,0"), "0010 0110 1100")
        self.assert_fence(line("0,0 10,10") + line("10,10 20,20"), "1000 1100 0000")
        self.assert_fence(line("0,0 10,10") + box(10, 10, 10, 10), "1000 1100 0000")
        self.assert_fence(box(0, 0, 10, 10) + box(10, 10, 10, 10), "1000 0100 0000")

    def test_a_line_along_edges_blocks_both_sides_unless_one_is_a_wall(self):
        self.assert_reads("a.tmx", level(objects(line("20,0 20,20"))),
                          "0,1,1,0\n0,1,1,0\n0,0,0,0\n", "--layer=o", note="along 2 edges")
        self.assert_fence(line("0,10 10,10") + line("20,10.0001 40,9.9999"), "1011 1011 0000")
        self.assert_fence(line("0,0 40,0 40,30 0,30 0,0"), "0000 0000 0000")
        outlined = level(objects(line("10,10 20,10 20,20 10,20 10,10")), tiles("0000 0100 0000"))
        self.assert_walls(outlined, "0000 0100 0000", "--layer=o", "--layer=t")

    def test_a_shape_without_area_is_a_line(self):
        for shape in [box(20, 0, 0, 20), box(20, 0, 0.001, 20), line("20,0 20,20", "polygon")]:
            self.assert_fence(shape, "0110 0110 0000")
        self.assert_fence(line("0,0 30,30", "polygon"), "1000 1100 0110")

    def test_no_step_crosses_a_fence_from_side_to_side(self):
        chance = random.Random(1)
        size = 9
        for _ in range(40):
            xs = [0, *sorted(chance.randrange(0, 91, 5) for _ in range(4)), 90]
            points = [f"{x},{chance.randrange(20, 71, 5)}" for x in xs]
            fence = "".join(line(" ".join(pair)) for pair in zip(points, points[1:]))
            rows = self.read("a.tmx", level(objects(fence), width=size, height=size),
                             "--layer=o")[0].replace(",", "").split()
            self.assertEqual(rows[0] + rows[-1], "0" * 2 * size)
            reached = [(0, 0)]
            for (x, y) in reached:
                reached += [(u, v) for u, v in itertools.product(range(size), repeat=2)
                            if max(abs(u - x), abs(v - y)) == 1 and rows[v][u] == "0"
                            and (u, v) not in reached]
            self.assertNotIn((0, size - 1), reached, points)

    def test_a_polyline_in_json(self):
        fence = {"x": 15, "width": 25, "height": 30, "ellipse": False,
                 "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 20}]}
        self.assert_walls(json.dumps({
            "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10,
            "layers": [{"name": "o", "type": "objectgroup", "objects": [fence]}]}),
            "0100 0100 0000", "--layer=o", name="a.tmj")


class Objects(TiledTest):
    def test_a_capsule_is_neither_its_box_nor_an_ellipse(self):
        def corner(inner):
            rows = self.read("a.tmx", level(objects(box(0, 0, 400, 100, inner)), width=40,
                                            height=10), "--layer=o")[0]
            return rows.replace(",", "").index("1")

        self.assertEqual([corner(""), corner("<capsule/>"), corner("<ellipse/>")], [0, 2, 8])

    def test_an_oblique_map_turns_and_offsets_objects_on_screen(self):
        skew = 'orientation="oblique" skewx="10"'
        self.assert_walls(level(objects(box(10, 0, 10, 20)), more=skew), "0100 0100 0000",
                          "--layer=o")
        self.assert_walls(level(objects(box(10, 0, 10, 10), more='offsety="10"'), more=skew),
                          "0000 1000 0000", "--layer=o")
        self.assert_walls(level(tile_set(size=(20, 10)), tiles("0100 0000 0010"), more=skew),
                          "0100 0000 0010")
        self.assert_unclear(level(objects(box(0, 0, 9, 9)), more=skew + ' skewy="10"'), "flattens",
                            "--layer=o")
        self.assert_unclear(level(tiles("0" * 12), more='orientation="round"'), "'round'")

    def test_a_tile_object_covers_its_image(self):
        thing = objects(box(20, 20, 20, 20, more='gid="1"'))
        self.assert_walls(level(tile_set(), thing), "0011 0011 0000", "--layer=o")
        self.assert_walls(level(tile_set(more='objectalignment="center"'), thing),
                          "0000 0110 0110", "--layer=o")
        turned = objects('<object gid="1" x="10" y="10" rotation="90"/>')
        self.assert_walls(level(tile_set(size=(10, 20)), turned), "0000 0110 0000", "--layer=o")
        self.assert_unclear(level(tile_set(), thing, more='orientation="isometric"'),
                            "tile object", "--layer=o")

    def test_a_template_numbers_its_tile_in_its_own_way(self):
        self.write("rocks.tsx", f"<tileset>{tile(1, marked('true'))}</tileset>")
        self.write("t/rock.tx", '<template><tileset firstgid="1" source="../rocks.tsx"/>'
                   '<object gid="2" width="10" height="10"/></template>')
        rock = objects('<object template="t/rock.tx" x="10" y="10"/>')
        self.assert_walls(level(tile_set(), '<tileset firstgid="7" source="rocks.tsx"/>', rock),
                          "0100 0000 0000", "--property=solid")

    def test_shapes_are_ambiguous_until_a_layer_is_named(self):
        ground = tile_set(tile(0, marked("true"), objects(box(0, 0, 9, 9))))
        ground += tiles("1000 0000 0000")
        for shape in [box(10, 0, 10, 10), line("15,0 15,9")]:
            both = level(ground, objects(shape))
            for options in [[], ["--property=solid"], ["--shapes"], ["--legend=1=wall"]]:
                self.assert_unclear(both, "'o' may be walls or only marks", *options)
            self.assert_walls(both, "1000 0000 0000", "--layer=t")
            self.assert_walls(both, "1100 0000 0000", "--layer=o", "--shapes")
        self.assert_unclear(level(ground, objects(box(0, 20, 9, 9, more='gid="1"'))), "--layer")
        marks = objects(box(5, 5, 0, 0, "<point/>"), box(0, 0, 40, 30, "<text>Hi</text>"))
        self.assert_walls(level(ground, marks), "1000 0000 0000")

    def test_one_name_stands_for_a_tile_layer_and_an_object_layer(self):
        self.assert_walls(level(tiles("1000 0000 0000"), objects(box(10, 0, 10, 10), name="t")),
                          "1100 0000 0000", "--layer=t")


class CollisionShapes(TiledTest):
    TRUNK = tile(0, objects(box(0, 10, 10, 10)))

    def test_tiles_with_shapes_are_walls_and_the_others_free(self):
        rough = tile_set(tile(1, objects(box(-1, -1, 12, 12))), tile(2, objects(line("0,0 10,0"))),
                         tile(3, objects(box(5, 5, 0, 0, "<point/>"))), tile(4, marked("true")))
        two = level(rough, tiles("1111 1211 1111"), tiles("4005 0000 0003", name="u"))
        self.assert_walls(two, "0000 0100 0001", "--shapes")
        self.assert_walls(two, "0001 0100 0001", "--shapes", "--property=solid")
        self.assert_walls(two, "0000 0000 0001", "--shapes", "--legend=2=1")
        self.assert_unclear(level(rough, tiles("1111 1211 1111")), "--shapes")
        self.assert_unclear(level(rough, tiles("1111 1211 1111")), "no cell is free", "--layer=t")
        self.assert_unclear(level(rough, tiles("0111 1211 1111")), "--shapes")
        self.assert_unclear(level(rough, tiles("0111 1511 1111")), "--property")
        self.assert_unclear(level(tile_set(), tiles("0" * 12)), "no tile has collision", "--shapes")

    def test_an_oversized_tile_blocks_the_cells_that_its_shapes_reach(self):
        trees = tile_set(self.TRUNK, size=(30, 20))
        for flips, rows in [(0, "0000 0000 0100"), (FLIP_X, "0000 0000 0001"),
                            (FLIP_Y, "0000 0100 0000"), (FLIP_DIAGONAL, "0010 0000 0000"),
                            (FLIP_DIAGONAL | FLIP_X, "0100 0000 0000")]:
            self.assert_walls(level(trees, tiles("0000 0000 0100", flips=flips)), rows, "--shapes")
        wide = tile_set(tile(0, objects(box(0, 0, 20, 10))))
        self.assert_walls(level(wide, tiles("0100 0000 0000")), "0110 0000 0000", "--shapes")

    def test_the_shapes_of_a_tile_object_are_scaled_with_it(self):
        tree = objects(box(0, 30, 40, 20, more=f'gid="{1 + FLIP_X}"'))
        self.assert_walls(level(tile_set(self.TRUNK, size=(20, 20)), tree), "0000 0000 0011",
                          "--shapes")

    def test_shapes_on_an_isometric_grid(self):
        house = tile_set('<grid orientation="isometric" width="20" height="20"/>',
                         tile(0, objects(box(0, 0, 20, 10))), '<tileoffset x="-5"/>', size=(20, 50))
        self.assert_walls(level(house, tiles("0000 0000 0010"), more='orientation="isometric"'),
                          "0000 0110 0000", "--shapes")

    def test_a_printed_command_reads_the_map_in_the_same_way(self):
        self.write("a.tmx", level(tile_set(self.TRUNK), tiles("1222 2222 2222")))
        self.write("a.scen", "version 1\n0 a.tmx 4 3 1 0 3 0 2\n")
        run = self.records("a.scen", "-a", "astar", "--shapes", "--footprint=cell")[0]
        self.assertIn("--shapes", json.dumps(run))
        self.assertIn("--footprint=cell", json.dumps(run))


class Footprints(TiledTest):
    ONE = "0000 0100 0000"

    def assert_needs_footprint(self, content: str, cause: str, under_image: str) -> None:
        self.assert_unclear(content, cause)
        self.assert_walls(content, self.ONE, "--footprint=cell")
        self.assert_walls(content, under_image, "--footprint=image")

    def test_an_offset_of_whole_cells_moves_the_tiles(self):
        moved = f'<group offsetx="20">{tiles("1001 0100 0000", more="offsety=%r" % "10")}</group>'
        self.assert_reads("a.tmx", level(moved), "0,0,0,0\n0,0,1,0\n0,0,0,1\n")
        self.assert_walls(level(tiles(self.ONE, more='x="1"')), "0000 0010 0000")
        self.assert_walls(level(tile_set('<tileoffset y="-10"/>'), tiles(self.ONE)),
                          "0100 0000 0000")

    def test_a_tile_that_is_not_on_one_cell_is_ambiguous(self):
        self.assert_needs_footprint(level(tiles(self.ONE, more='offsetx="5"')), "offset of 5,0",
                                    "0000 0110 0000")
        self.assert_needs_footprint(level(tile_set(size=(20, 20)), tiles(self.ONE)), "oversized",
                                    "0110 0110 0000")
        collection = tile_set(tile(0, '<image width="10" height="20"/>'), size=(40, 40))
        self.assert_needs_footprint(level(collection, tiles(self.ONE)), "10x20", "0100 0100 0000")
        self.assert_needs_footprint(level(tile_set('<tileoffset x="-3"/>'), tiles(self.ONE)),
                                    "tile offset", "0000 1100 0000")
        self.assert_needs_footprint(level(tiles(self.ONE, more='parallaxx="0.5"')), "parallax",
                                    self.ONE)

    def test_tiles_that_stay_on_their_cells(self):
        isometric = 'orientation="isometric"'
        for art, more in [(tile_set(size=(20, 20), more='tilerendersize="grid"'), ""),
                          (tile_set(size=(5, 5)), ""), (tile_set(size=(10, 30)), isometric)]:
            self.assert_walls(level(art, tiles(self.ONE), more=more), self.ONE)
        self.assert_unclear(level(tile_set(size=(20, 30)), tiles(self.ONE), more=isometric),
                            "oversized")
        self.assert_unclear(level(tiles(self.ONE, more='offsety="-10"'), more=isometric), "offset")

    def test_large_scenery_matters_only_over_cheap_ground(self):
        content = level(tile_set(), tile_set(first=2, size=(20, 20)), tiles("1000 0200 0000"))
        self.assert_walls(content, "1000 0000 0000", "--legend=2=1")
        self.assert_unclear(content, "oversized", "--legend=1=0.5,2=1")


class Properties(TiledTest):
    ROCKS = tile_set(tile(0, more='type="Rock"'), tile(1, more='class="Rock"'),
                     tile(2, marked("false"), more='type="Rock"'), tile(3, more='type="Label"'))

    def test_a_class_has_its_defaults_in_the_nearest_project(self):
        content = level(self.ROCKS, tiles("1234 0000 0000"))
        self.assert_unclear(content, "no .tiled-project", "--property=solid")
        self.assert_walls(content, "1000 0000 0000", "--property=solid", "--legend=1=wall,2-4=1")
        self.write("game.tiled-project", project())
        self.write("soft/game.tiled-project", project(False))
        self.write("things/game.tiled-project", project(useAs=["object"]))
        for folder, rows in [(".", "1100"), ("a/b", "1100"), ("soft", "0000"), ("things", "0000")]:
            self.assert_walls(content, rows + " 0000 0000", "--property=solid",
                              name=folder + "/a.tmx")
        self.write("other.tiled-project", project(False))
        self.assert_unclear(content, "different defaults", "--property=solid")

    def test_a_class_that_cannot_matter_needs_no_project(self):
        self.assert_walls(level(self.ROCKS, tiles("1200 0000 0000")), "1100 0000 0000")
        self.assert_walls(level(self.ROCKS, tiles("3000 0000 0000")), "0000 0000 0000",
                          "--property=solid")

    def test_an_old_projects_object_types_are_refused(self):
        self.write("game.tiled-project", '{"objectTypesFile": "types.xml"}')
        self.assert_unclear(level(self.ROCKS, tiles("1" * 12)), "'types.xml'", "--property=solid")

    def test_layers_and_objects_have_classes_too(self):
        self.write("game.tiled-project", project())
        self.assert_walls(level(tiles("1000 0000 0000", more='class="Rock"'),
                                objects(box(20, 0, 10, 10, more='type="Rock"'))),
                          "1010 0000 0000", "--property=solid")

    def test_the_members_of_a_property_that_is_a_class(self):
        self.write("game.tiled-project", project())
        body = '<properties><property name="body" propertytype="Rock">{}</property></properties>'
        xml = level(tile_set(tile(0, body.format("")), tile(1, body.format(marked("false")))),
                    tiles("1230 0000 0000"))
        self.assert_walls(xml, "1000 0000 0000", "--property=body.solid")
        self.assert_unclear(xml, "body.MEMBER", "--property=body")
        listed = [{"id": id, "properties": [{"name": "body", "propertytype": "Rock", "value": own}]}
                  for id, own in enumerate([{}, {"solid": False}])]
        self.assert_walls(json.dumps({"layers": [{"width": 3, "height": 1, "data": [1, 2, 3]}],
                                      "tilesets": [{"firstgid": 1, "tiles": listed}]}),
                          "100", "--property=body.solid", name="a.tmj")

    def test_an_enum_may_hold_several_values(self):
        kind = marked("water,deep", "kind").replace("value=", 'propertytype="Kind" value=')
        self.assert_walls(level(tile_set(tile(0, kind)), tiles("1200 0000 0000")),
                          "1000 0000 0000", "--property=kind=water")

    def test_a_set_that_has_grown_leaves_the_next_its_ids(self):
        grown = tile_set(tile(0, marked("true")), tile(2, marked("true"), objects(box(0, 0, 9, 9))))
        for sets in [grown + tile_set(first=3), tile_set(first=3) + grown]:
            self.assert_walls(level(sets, tiles("1230 0000 0000")), "1000 0000 0000",
                              "--property=solid")

    def test_a_layer_group_or_tile_set_gives_its_property_to_its_tiles(self):
        floor, walls = tiles("1" * 12, name="floor"), "0200 0200 0000"
        solid = marked("true")
        for parts in [tiles(walls, solid), f"<group>{solid}{tiles(walls)}</group>",
                      tile_set(solid, first=2) + tiles(walls)]:
            self.assert_walls(level(floor, parts), "0100 0100 0000", "--property=solid")
        self.assert_unclear(level(tile_set(tile(1, marked("true"))), tiles(walls, marked("false"))),
                            "'false' on the layer but 'true' on its tile 2", "--property=solid")
        self.assert_unclear(level(floor, f"<imagelayer>{marked('true')}</imagelayer>"),
                            "image layer", "--property=solid")

    def test_an_objects_property_wins_over_its_layers_and_its_tiles(self):
        things = objects(marked("true"), box(0, 0, 10, 10), box(10, 0, 10, 10, marked("false")),
                         box(20, 0, 0, 0, marked("true") + "<point/>"),
                         box(30, 0, 0, 0, "<point/>"),
                         box(0, 20, 10, 10, marked("false"), 'gid="1"'),
                         box(10, 20, 10, 10, more='gid="1"'), box(0, 20, 20, 10, marked(3)))
        content = level(tile_set(tile(0, marked("true"))), things)
        for options in [[], ["--layer=o"]]:
            self.assertEqual(self.read("a.tmx", content, "--property=solid", *options)[0],
                             COSTS + "0,1,0,1\n1,0,1,1\n3,3,1,1\n")
        road = level(objects(box(0, 5, 0, 0, marked(0.5) + '<polyline points="0,0 40,0"/>')))
        self.assert_unclear(road, "no area", "--property=solid")

    def test_a_cost_of_0_is_ambiguous(self):
        content = level(tile_set(tile(0, marked(0)), tile(1, marked(3))), tiles("1200 0000 0000"))
        self.assert_unclear(content, "--legend '1=wall' or '1=1'", "--property=solid")
        self.assertIn("0,3,1,1", self.read("a.tmx", content, "--property=solid",
                                           "--legend=1=wall")[0])


class SavedByTiled(TiledTest):
    def test_xml_and_json_of_one_yard(self):
        for name in ["yard.tmx", "yard.tmj"]:
            self.assert_walls((TILED / name).read_text(), "001000 001010 000000 100001",
                              "--shapes", "--layer=things", name=name)
