import json

import jsonschema

from testing.harness import CAVES, RING, ROOT, SCENARIOS, TILED, CommandTest, json_lines


def closed(schema):
    """Returns `schema` with unknown fields forbidden, so that every field written today must be
    described. The published schemas allow them, for later releases."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return strict | {key: closed(part) for key, part in schema.items()}


class Schemas(CommandTest):
    def assert_valid(self, name, *documents):
        schema = json.loads((ROOT / "docs" / "schemas" / f"{name}.schema.json").read_text())
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(closed(schema))
        self.assertFalse(validator.is_valid({"schema": 1}))
        for document in documents:
            validator.validate(document)

    def test_solve(self):
        ends = ["solve", RING, "--from", "0,0", "--to"]
        lines = self.gridpath("solve", RING, "--queries", "-", stdin="0 0 1 1\nx\n", code=2).stdout
        self.assert_valid("solve", self.json(*ends, "4,4", "--slice", "2"), *json_lines(lines),
                          self.json(*ends, "2,2", "-a", "bfs,hub", code=1),
                          self.json(*ends, "4,4", "--path", "directions"))

    def test_the_further_questions(self):
        self.assert_valid("solve", self.json("solve", RING, "--from", "0,0", "--to", "4,4", "--to",
                                             "4,0", "--via", "0,1", "--within", 1))
        self.assert_valid("corridor", self.json("corridor", RING, "--from", "0,0", "--to", "4,4",
                                                "--aspect", 2, "--latitudes", "50,40"))
        self.assert_valid("field", self.json("field", RING, "--from", "0,0", "--max-cost", 2),
                          self.json("field", RING, "--to", "0,0", "--write", "directions,nearest"))
        self.assert_valid("matrix", self.json("matrix", RING, "--points", "-", stdin="0 0\n1 1\n"))
        self.assert_valid("sight", self.json("sight", RING, "--from", "0,0", "--to", "4,4", code=1))

    def test_an_edit(self):
        line = '{"ask": "edit", "rect": [0, 0, 2, 1], "cost": 5}'
        self.assert_valid("edit", self.json("solve", RING, "--queries", "-", stdin=line))

    def test_places_in_the_world(self):
        words = [ROOT / "maps" / "robot.yaml", "--world", "--from", "-3.6,2.1"]
        self.assert_valid("solve", self.json("solve", *words, "--to", "-3.1,2.1"))
        self.assert_valid("sight", self.json("sight", *words, "--to", "-3.1,2.1"))
        self.assert_valid("field", self.json("field", *words))
        self.assert_valid("matrix", self.json("matrix", *words[:2], "--points", "-", stdin="0 1.5"))
        self.assert_valid("check", self.json("check", words[0]))

    def test_heights(self):
        words = [ROOT / "maps" / "hills.asc", "--elevation", ROOT / "maps" / "heights.asc"]
        self.assert_valid("solve", self.json("solve", *words, "--from", "0,0", "--to", "1,1"))
        self.assert_valid("field", self.json("field", *words, "--from", "0,0"))
        self.assert_valid("matrix", self.json("matrix", *words, "--points", "-", stdin="0 0"))
        self.assert_valid("check", self.json("check", *words))
        self.gridpath("generate", "queries", *words, "--count", 2, "-o", "a.scen")
        self.assert_valid("bench", self.json("bench", "a.scen", *words[1:]))

    def test_bench(self):
        words = [SCENARIOS, "-a", "astar,jps", "--every", "150", "--repeat", "2"]
        self.assert_valid("bench", self.json("bench", *words), *self.records(*words))

    def test_check(self):
        self.gridpath("convert", RING, "ring.png")
        self.write("a.scen", "version 1\n0 ring.png 5 5 0 0 1 0 7\n")
        files = [RING, ROOT / "maps" / "terrain.csv", TILED / "plain.tmj", "ring.png", "a.scen"]
        self.assert_valid("check", self.json("check", *files, "lost.map", code=2))

    def test_simulate(self):
        world = ["simulate", SCENARIOS / "town.json"]
        self.assert_valid("simulate", self.json(*world), self.json(*world, "--ticks", 3, code=1))

    def test_mapf_and_validate(self):
        words = [SCENARIOS / "rooms.scen", "--agents", 3]
        lines = self.gridpath("mapf", *words, "--format", "jsonl").stdout
        self.assert_valid("mapf", self.json("mapf", *words), *json_lines(lines),
                          self.json("report", stdin=lines))
        moves = self.gridpath("simulate", *words, "--format", "mapf").stdout
        self.assert_valid("validate", self.json("validate", *words, "--solution", "-", stdin=moves))

    def test_lifelong_runs(self):
        words = [SCENARIOS / "rooms.scen", "--agents", 3, "--lifelong"]
        moves = self.gridpath("simulate", *words, "--format", "mapf").stdout
        self.assert_valid("simulate", self.json("simulate", *words))
        words = ["validate", *words, "--solution", "-"]
        self.assert_valid("validate", self.json(*words, stdin=moves))
        self.assert_valid("mapf", self.json("mapf", *words[1:-2]),
                          self.json(*words, "--name", "theirs", stdin=moves))

    def test_validate_paths(self):
        words = ["validate", CAVES, "--paths", "-", "--every", 200]
        options = {"stdin": '{"id":0,"path":null}', "code": 1}
        lines = self.gridpath(*words, "--format", "jsonl", **options).stdout
        self.assert_valid("bench", self.json(*words, **options), *json_lines(lines))
        self.assert_valid("report", self.json("report", stdin=lines))

    def test_list(self):
        self.assert_valid("list", self.json("list"))

    def test_report_and_compare(self):
        old, new = (self.save(self.records(CAVES, "--every", "50", "--repeat", "3", "-a",
                                           f"{name}:name=a,jps")) for name in ["astar", "greedy"])
        self.assert_valid("report", self.json("report", old), *(
            self.json("report", old, "--by", by, "--baseline", "a")
            for by in ["family", "map", "bucket"]))
        self.assert_valid("github-benchmark", json.loads(
            self.gridpath("report", old, "--format", "github-benchmark").stdout))
        self.assert_valid("compare", self.json("compare", old, new, "--max-time", "5%", code=1))
