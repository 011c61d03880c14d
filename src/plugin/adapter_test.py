"""gppc_adapter.cpp, compiled with entries whose habits differ."""

import os
import shutil
import subprocess
import unittest

from testing.harness import BUILD, RING, ROOT, CommandTest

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


class Adapter(CommandTest):
    def test_a_point_may_be_repeated_as_in_the_competition(self):
        answer = self.json("solve", RING, "--from", "0,0", "--to", "3,0",
                           "-a", f"plugin:file={BUILD}/plugins/gppc_entry.so")
        self.assertEqual(answer["path"], [[0, 0], [1, 0], [2, 0], [3, 0]])

    @unittest.skipUnless(COMPILER, "needs a C++ compiler")
    def test_an_entry_may_take_a_string_that_is_not_const_or_a_c_string(self):
        for file, name in [("std::string&", "std::string"), ("const char*", "const char*")]:
            with self.subTest(file):
                self.write("Entry.h", HEADER.format(file=file, name=name))
                result = subprocess.run(
                    [COMPILER, "-std=c++17", "-fsyntax-only", "-I", self.folder,
                     ROOT / "src" / "plugin" / "gppc_adapter.cpp"], capture_output=True, text=True)
                self.assertEqual(result.returncode, 0, result.stderr)
