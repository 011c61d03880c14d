"""Tests the lines of `solve --queries` that edit the map."""

import json
import math
import os
import random

from testing.harness import BUILD, RING, CommandTest, json_lines

ALONG_THE_TOP = {"from": [0, 0], "to": [4, 0]}
YAML = "image: a.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, {}]\n"
CHANGING = f"plugin:file={BUILD}/plugins/changing.so"


def edit(cost, **where):
    return {"ask": "edit", "cost": cost} | where


class PipeEdits(CommandTest):
    def pipe(self, lines, *words, on=RING, **options):
        text = "".join(json.dumps(line) + "\n" for line in lines)
        return json_lines(self.gridpath("solve", on, "--queries", "-", "--check", *words,
                                        stdin=text, **options).stdout)

    def test_every_later_question_sees_an_edit(self):
        asks = [ALONG_THE_TOP, {"ask": "field", "from": [0, 0]},
                ALONG_THE_TOP | {"ask": "matrix"}, ALONG_THE_TOP | {"ask": "sight"}]
        edits = [edit("wall", cells=[[2, 0]]), edit(3, rect=[1, 0, 3, 1]), edit(0.5, cells=[4, 0])]
        answers = self.pipe(asks + [line for change in edits for line in [change, *asks]])
        for first, cost in [(0, 4), (5, 12), (10, 10), (15, 9.5)]:
            path, field, matrix, sight = answers[first:first + 4]
            self.assertEqual([path["cost"], field["costs"][0][4], matrix["costs"], sight["clear"]],
                             [cost, cost, [[cost]], cost != 12])

    def test_changed_counts_each_cell_that_differs_once(self):
        answers = self.pipe([edit("wall", rect=[0, 0, 3, 3]),
                             edit(1, cells=[[0, 0], [0, 0], [4, 4]]),
                             edit(2, cells=[]), edit(2, rect=[1, 1, 0, 3])])
        self.assertEqual([answer["changed"] for answer in answers], [6, 1, 0, 0])
        self.assertEqual(list(answers[0]), ["schema", "changed", "update_ns"])

    def test_random_edits_keep_every_algorithm_right(self):
        dice = random.Random(1)
        self.write("a.csv", ("0," * 19 + "0\n") * 14)

        def place():
            return [dice.randrange(18), dice.randrange(12)]

        lines = []
        for turn in range(30):
            cost = dice.choice(["wall", 1] + [0.001, 2.5, 10000] * (turn > 8))
            where = {"rect": place() + [2, 3]} if turn % 2 else {"cells": [place(), place()]}
            lines += [edit(cost, **where), {"from": place(), "to": place()}]
        for words in [[], ["--occupied", "5,5", "--occupied", "6,5"], ["--unit-size", 2],
                      ["--radius", 0.8], ["--clearance", "2,3"]]:
            answers = self.pipe(lines, "-a", f"auto,astar:landmarks=2,hpa:cluster=4,{CHANGING}",
                                *words, on="a.csv")
            self.assertIn("found", [answer["results"][0]["status"] for answer in answers[1::2]])

    def test_an_edit_under_another_unit_lasts(self):
        answers = self.pipe([ALONG_THE_TOP, edit("wall", cells=[[2, 0]]),
                             {"from": [2, 0], "to": [4, 0]}], "--occupied", "2,0")
        self.assertEqual([answers[1]["changed"], answers[2]["status"]], [1, "start_blocked"])

    def test_a_bad_edit_changes_nothing(self):
        top = [1, 0, 3, 1]
        cases = [(edit(5, cells=[[1, 0], [5, 0]]), "5,0 is outside"),
                 (edit(5, rect=[1, 0, 5, 1]), "5,0 is outside"),
                 (edit(5, rect=[-1, 0, 3, 1]), "outside"),
                 (edit(5, rect=[1, 0, -1, 1]), "0 or more"), (edit(5, rect=[1, 0, 3]), "four"),
                 (edit(5, rect=[1, 0, 1.5, 1]), "whole"), (edit(5, rect=[1, 0, 1e30, 1]), "whole"),
                 (edit(5, cells=[[1, 0], "a"]), "cells: expected"), (edit(0, rect=top), "wall"),
                 (edit(2e9, rect=top), "cost lies between"), (edit("5", rect=top), "a number or"),
                 (edit(None, rect=top), "needs a 'cost'"), (edit(5), "'rect' or 'cells'"),
                 (edit(5, rect=top, cells=[[1, 0]]), "either"),
                 (edit(5, rect=top, to=[1, 0]), "'to'")]
        *errors, path = self.pipe([line for line, _ in cases] + [ALONG_THE_TOP], code=2)
        for error, (_, cause) in zip(errors, cases, strict=True):
            self.assertIn(cause, error["error"])
        self.assertEqual(path["cost"], 4)

    def test_an_edit_that_one_algorithm_refuses_reaches_none(self):
        for other, cost, cause in [("hub", "wall", "hub does not support a map that changes"),
                                   ("theta", 5, "theta does not support")]:
            error, path = self.pipe([edit(cost, cells=[[2, 0]]), ALONG_THE_TOP],
                                    "-a", f"astar,{other}", code=2)
            self.assertIn(cause, error["error"])
            self.assertEqual([result["cost"] for result in path["results"]], [4, 4])

    def test_a_plugin_that_fails_to_update_ends_the_pipe(self):
        answers = self.pipe([edit("wall", cells=[[2, 0]]), ALONG_THE_TOP], "-a", CHANGING, code=2,
                            env=os.environ | {"FAILING_UPDATE": "no room"})
        self.assertEqual(len(answers), 1)
        self.assertIn("failed to update the map: no room", answers[0]["error"])

    def walls_after(self, change, yaw=0):
        self.write("a.pgm", "P2 7 7 255\n" + "254 " * 49)
        self.write("a.yaml", YAML.format(yaw))
        corner = [-1 + 0.025 * (math.cos(yaw) - math.sin(yaw)),
                  2 + 0.025 * (math.cos(yaw) + math.sin(yaw))]
        _, field = self.pipe([change, {"ask": "field", "from": corner}], "--world", on="a.yaml")
        return [(x, y) for y, row in enumerate(field["costs"]) for x, cost in enumerate(row)
                if cost is None]

    def test_in_the_world_a_rectangle_covers_the_cells_that_it_overlaps(self):
        self.assertEqual(self.walls_after(edit("wall", cells=[[-0.87, 2.01]])), [(2, 6)])
        self.assertEqual(self.walls_after(edit("wall", rect=[-0.75, 2.3, 0.1, 0.05])),
                         [(5, 0), (6, 0)])
        self.assertEqual(self.walls_after(edit("wall", rect=[-0.89, 2.04, 0.01, 0.02])),
                         [(2, 5), (2, 6)])
        # On a map that is turned by 45 degrees, this square lies round the centre of the cell 3,3.
        square = [-1.03, 2 + 0.175 * math.sqrt(2) - 0.03, 0.06, 0.06]
        self.assertEqual(self.walls_after(edit("wall", rect=square), math.pi / 4),
                         [(3, 2), (2, 3), (3, 3), (4, 3), (3, 4)])
        error, = self.pipe([edit(2, rect=[-1, 2.2, 5, 5])], "--world", on="a.yaml", code=2)
        self.assertIn("outside the map", error["error"])
