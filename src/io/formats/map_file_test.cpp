#include "formats/map_file.hpp"

#include <gmock/gmock.h>

#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

LoadedMap load(const char* name, std::string_view text, const ReadOptions& options = {}) {
  return read_map(TempFolder().write(name, text), options);
}

std::string error_in(const char* name, std::string_view text, const ReadOptions& options = {}) {
  return error_of([&] { load(name, text, options); });
}

std::string map_with(std::string_view rows) {
  return std::string("type octile\nheight 2\nwidth 3\nmap\n").append(rows);
}

Grid sample() { return grid_from({".#.", "..#"}); }

TEST(MovingAiMap, ReadsEveryPublishedSpelling) {
  for (const std::string& text :
       {map_with(".@.\n..@\n"), map_with("GTS\ngsw"), map_with(".O.\n..W\n\n\n"),
        std::string("\xef\xbb\xbftype octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.@.\r\n..@\r\n")}) {
    EXPECT_EQ(load("a.map", text).grid, sample()) << text;
  }
}

TEST(MovingAiMap, ALegendOverridesAndExtendsTheLetters) {
  EXPECT_EQ(load("a.map", map_with(".SW\nAB@"), {.legend = Legend("S=3,W=8,A=wall,*=2")}).grid,
            grid_from({".38", "#2#"}));
}

TEST(MovingAiMap, FaultsNameTheLineAndTheCause) {
  EXPECT_THAT(error_in("a.map", map_with("...\n..")), HasSubstr("a.map:6: row has 2 cells"));
  EXPECT_THAT(error_in("a.map", map_with("...\n")), HasSubstr("ends after 1 row"));
  EXPECT_THAT(error_in("a.map", map_with("...\n...\n...")), HasSubstr(":7: more rows"));
  EXPECT_THAT(error_in("a.map", map_with("...\n.X.")), HasSubstr("column 2: unknown letter 'X'"));
  EXPECT_THAT(error_in("a.map", "type octile-corner\n"), HasSubstr("another format"));
  EXPECT_THAT(error_in("a.map", "3 2\n"), HasSubstr("no 'type octile' or 'height H' line"));
  EXPECT_THAT(error_in("a.map", "type octile\nheight 2000000000\n"), HasSubstr("1 to 16384"));
  EXPECT_THAT(error_in("a.map", ""), HasSubstr("empty"));
}

TEST(CsvGrid, ReadsWhatSpreadsheetsAndScriptsSave) {
  for (const char* text :
       {"0,1,0\n0,0,1\n", "0;1;0\r\n0;0;1", "0\t1\t0\r0\t0\t1\r", "0 1  0\n0 0 1\n",
        "\"0\",\"1\",\"0\"\n 0 , 0 , 1 \n", "sep=;\n0;1;0\n0;0;1\n",
        "\uFEFF0,1,0\n\n0,0,1\n,,\n,,\n", "0,1,0,\n0,0,1,\n",
        "0.0,1.000000000000000000e+00,0\nFalse,FALSE,True\n", "0,0;1,0;0\n0;0;1\n"}) {
    const LoadedMap map = load("a.CSV", text);
    EXPECT_EQ(map.grid, sample()) << text;
    EXPECT_TRUE(map.notes.empty()) << text;
  }
}

TEST(CsvGrid, SkipsWhatStandsAboveTheGridWithANote) {
  for (const char* text : {"Level one\n0,1,0\n0,0,1\n", "# 1, 0\n0,1,0\n0,0,1\n",
                           "A,B,C\n0,1,0\n0,0,1\n", "```csv\n0,1,0\n0,0,1\n```\n"}) {
    const LoadedMap map = load("a.csv", text);
    EXPECT_EQ(map.grid, sample()) << text;
    EXPECT_THAT(map.notes, ElementsAre(HasSubstr("skipped 1 line"))) << text;
  }
}

TEST(CsvGrid, ReadsCostsByFlagOrByHeader) {
  const Grid expected = grid_from({"2##", "#.9"});
  EXPECT_EQ(load("a.csv", "2,0,-1\ninf,1,9\n", {.cells = Cells::costs}).grid, expected);
  EXPECT_EQ(load("a.csv", "# gridpath: cells=costs\n2,0,0\n0,1,9\n").grid, expected);
}

TEST(CsvGrid, ALegendGivesCostsToWordsAndTileIds) {
  EXPECT_EQ(load("a.csv", "road,mud\nrock,0\n", {.legend = Legend("road=1,mud=4,rock=wall")}).grid,
            grid_from({".4", "#."}));
  EXPECT_EQ(load("a.csv", "-1,0,-1\n-1,-1,17\n", {.legend = Legend("-1=1,*=wall")}).grid, sample());
}

TEST(CsvGrid, FaultsNameThePlaceAndTheCause) {
  EXPECT_THAT(error_in("a.csv", "0,1,0\n0,0\n"),
              HasSubstr("a.csv:2: row has 2 cells, the rows above have 3"));
  EXPECT_THAT(error_in("a.csv", "0,O,0\n0,0,0\n"), HasSubstr(":1: column 2: 'O' is not a number"));
  EXPECT_THAT(error_in("a.csv", "0,1,2\n0,0,0\n"), HasSubstr("--cells costs"));
  EXPECT_THAT(error_in("a.csv", "0,0\n0,NaN\n"), HasSubstr(":2: column 2: 'NaN'"));
  EXPECT_THAT(error_in("a.csv", "#REF!,0\n0,0\n"), HasSubstr(":1: column 1: '#REF!'"));
  EXPECT_THAT(error_in("a.csv", "0,,0\n0,0,0\n"), HasSubstr("the cell is empty"));
  EXPECT_THAT(error_in("a.csv", "1,2e9\n", {.cells = Cells::costs}), HasSubstr("not between"));
  EXPECT_THAT(error_in("a.csv", {"\xff\xfe\x30\0,\0", 6}), HasSubstr("UTF-16"));
  EXPECT_THAT(error_in("a.csv", ""), HasSubstr("empty"));
  EXPECT_THAT(error_in("a.txt", "0"), HasSubstr("--map-format"));
}

TEST(CsvGrid, NoRowIsMistakenForATitleOrAComment) {
  EXPECT_THAT(error_in("a.csv", "0;1;0\n0;0;0\n0,0,0\n"), HasSubstr(":3: column 1"));
  EXPECT_THAT(error_in("a.csv", "0\t1\n0\t0\n1\n"), HasSubstr(":3: row has 1 cell,"));
  EXPECT_THAT(error_in("a.csv", "0,1\n0,0\nthe end\n"), HasSubstr(":3: column 1"));
  EXPECT_EQ(load("a.csv", "#,#\n#,.\n", {.legend = Legend(".=1,*=wall")}).grid,
            grid_from({"##", "#."}));
  std::string commented = "Level; one\n";
  for (int line = 0; line < 50; ++line) {
    commented += "# a, b\n";
  }
  EXPECT_EQ(load("a.csv", commented + "0 1 0\n0 0 1\n").grid, sample());
}

TEST(CsvGrid, ACommaThatMayGroupThousandsIsNotGuessedAt) {
  const ReadOptions costs{.cells = Cells::costs};
  EXPECT_THAT(error_in("a.csv", "1,\"9,000\"\n", costs), HasSubstr("thousands"));
  EXPECT_THAT(error_in("a.csv", "1\t9,000\n", costs), HasSubstr("thousands"));
  EXPECT_THAT(error_in("a.csv", "1,5;1.200\n", costs), HasSubstr("thousands"));
  EXPECT_EQ(load("a.csv", "1.5;1.125\n", costs).grid.cost({1, 0}), 1.125);
  EXPECT_EQ(load("a.csv", "1;9,000\n", costs).grid, grid_from({".9"}));
  EXPECT_EQ(load("a.csv", "1\t0,125\n", costs).grid.cost({1, 0}), 0.125);
}

TEST(MapFile, WhatIsWrittenReadsBackTheSame) {
  for (const bool with_costs : {false, true}) {
    expect_always({}, with_costs, 40, [](const Problem& problem) {
      const Grid& grid = problem.grid;
      const bool same =
          load("a.csv", encode_map(grid, MapFormat::csv)).grid == grid &&
          (grid.has_costs() || load("a.map", encode_map(grid, MapFormat::movingai)).grid == grid);
      return same ? "" : "the grid changed";
    });
  }
}

}  // namespace
}  // namespace gridpath
