"""Tests gppc_adapter.cpp by compiling it with entries that behave in different ways."""

import os
import shutil
import subprocess
import unittest

from testing.harness import BUILD, RING, ROOT, SCENARIOS, CommandTest, of_type

COMPILER = shutil.which(os.environ.get("CXX", "c++"))
HEADER = """#include <cstdint>
#include <string>
#include <vector>
struct xyLoc {{ int16_t x, y; }};
void PreprocessMap(std::vector<bool>& bits, int width, int height, {file} file);
void* PrepareForSearch(std::vector<bool>& bits, int width, int height, {file} file);
bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path);
{name} GetName();
"""
BY_THE_ORIGIN = """#include "Entry.h"
void PreprocessMap(std::vector<bool>&, int, int, const char*) {}
void* PrepareForSearch(std::vector<bool>&, int, int, const char*) { return nullptr; }
bool GetPath(void*, xyLoc start, xyLoc goal, std::vector<xyLoc>& path) {
  path = {start, {1e-9, -1e-9}, goal};
  return true;
}
std::string GetName() { return "origin"; }
"""


class Adapter(CommandTest):
    def test_a_point_may_be_repeated_as_in_the_competition(self):
        answer = self.json("solve", RING, "--from", "0,0", "--to", "3,0",
                           "-a", f"plugin:file={BUILD}/plugins/gppc_entry.so")
        self.assertEqual(answer["path"], [[0, 0], [1, 0], [2, 0], [3, 0]])

    def test_an_entry_of_the_dynamic_track_follows_the_patches(self):
        self.gridpath("generate", "map", "--kind", "rooms", "--width", 45, "--height", 31,
                      "--scale", 6, "-o", "a.map")
        self.gridpath("generate", "queries", "a.map", "--count", 40, "--patches", 60,
                      "-o", "a.scen")
        records = self.records("a.scen", "--repeat", 2, "--reference", "compute",
                               "-a", f"plugin:file={BUILD}/plugins/gppc_dynamic_entry.so")
        self.assertEqual(of_type(records, "prepare")[0]["resolved"], "sample dynamic entry")
        self.assertLessEqual({"found", "no_path"},
                             {query["status"] for query in of_type(records, "query")})

    def test_an_entry_of_the_classic_track_is_refused_a_map_that_changes(self):
        self.assert_refused(["bench", SCENARIOS / "barriers.scen",
                             "-a", f"plugin:file={BUILD}/plugins/gppc_entry.so"],
                            "a map that changes")

    @unittest.skipUnless(COMPILER, "needs a C++ compiler")
    def test_an_entry_may_take_a_string_that_is_not_const_or_a_c_string(self):
        for file, name in [("std::string&", "std::string"), ("const char*", "const char*")]:
            with self.subTest(file):
                self.write("Entry.h", HEADER.format(file=file, name=name))
                result = subprocess.run(
                    [COMPILER, "-std=c++17", "-fsyntax-only", "-I", self.folder,
                     ROOT / "src" / "plugin" / "gppc_adapter.cpp"], capture_output=True, text=True)
                self.assertEqual(result.returncode, 0, result.stderr)

    @unittest.skipUnless(COMPILER, "needs a C++ compiler")
    def test_an_entry_of_the_any_angle_track_is_held_to_the_plane(self):
        self.write("Entry.h", HEADER.format(file="const char*", name="std::string").replace(
            "int16_t x", "double x"))
        subprocess.run([COMPILER, "-std=c++17", "-shared", "-fPIC", "-I.", "-o", "entry.so",
                        ROOT / "src" / "plugin" / "gppc_adapter.cpp",
                        self.write("entry.cpp", BY_THE_ORIGIN)], cwd=self.folder, check=True)
        words = ["solve", RING, "-a", "plugin:file=entry.so", "--check", "--from"]
        self.assert_refused([*words, "0,0", "--to", "3,0"], "--anchor centre")
        words.insert(2, "--anchor=corner")
        self.assertEqual(self.json(*words, "0,0", "--to", "3,0")["path"], [[0, 0], [3, 0]])
        for start, goal, fault in [("0,3", "3,0", "above the shortest"),
                                   ("0,0", "4,4", "from 0,0 to 4,4 is not free")]:
            self.assertIn(fault, self.json(*words, start, "--to", goal, code=1)["fault"])
