#include "formats/queries/scenario.hpp"

#include <gmock/gmock.h>

#include "formats/map_file.hpp"
#include "formats/queries/map_lookup.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::vector<MapQueries> read(std::string_view text) {
  return read_scenario(TempFolder().write("a.scen", text));
}

std::string error_in(std::string_view text) {
  return error_of([&] { read(text); });
}

TEST(Scenario, GroupsRowsByMapAndKeepsTheirNumbers) {
  const std::vector<MapQueries> groups = read(
      "version 1.0\r\n3 a.map 5 4 0 1 4 3 4.83\r\n\r\n"
      "0\tmy b.map\t2\t2\t0\t0\t1\t1\t0\r\n7 a.map 5 4 1 1 1 1 0");
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(groups[0].extent, (Extent{5, 4}));
  EXPECT_EQ(groups[0].rows[0].query, (Query{{0, 1}, {4, 3}}));
  EXPECT_EQ(groups[0].rows[0].cost, 4.83);
  EXPECT_EQ(groups[0].rows[1].id, 2);
  EXPECT_EQ(groups[0].rows[1].bucket, 7);
  EXPECT_EQ(groups[1].map_name, "my b.map");
}

TEST(Scenario, AMalformedRowIsAnErrorWithItsLine) {
  EXPECT_THAT(error_in("version 1\n0 a 5 4 0 0 1 1\n"), HasSubstr(":2: row has 8 fields"));
  EXPECT_THAT(error_in("version 1\n0 a 5 4 0 x 1 1 2\n"), HasSubstr(":2: sy must be"));
  EXPECT_THAT(error_in("version 1\n0 a 5 4 0 0 1 1 nan\n"), HasSubstr(":2: the cost must be"));
  EXPECT_THAT(error_in("version 1\n0 a 5 4 0 0 5 1 2\n"), HasSubstr(":2: goal 5,1 is outside"));
  EXPECT_THAT(error_in("bucket map width height\n"), HasSubstr("starts with 'version 1'"));
}

class MapLookup : public testing::Test {
 protected:
  std::filesystem::path add_map(const char* name, Extent extent = {3, 2}) {
    return folder_.write(name, encode_map(Grid(extent), MapFormat::movingai));
  }
  std::filesystem::path find(const std::filesystem::path& maps_folder = {}) {
    return find_map(folder_.write("scenarios/set-scen/a.scen", ""),
                    {.map_name = "old/place/a.map", .extent = {3, 2}, .rows = {{.line = 2}}},
                    maps_folder, {})
        .path;
  }

 private:
  TempFolder folder_;
};

TEST_F(MapLookup, TriesEachPlaceInItsOrder) {
  for (const char* place :
       {"scenarios/set-scen/old/place/a.map", "scenarios/set-map/a.map", "maps/set-scen/a.map",
        "scenarios/maps/a.map", "scenarios/set-scen/a.map"}) {
    const std::filesystem::path nearest = add_map(place);
    EXPECT_EQ(find(), nearest);
  }
  const std::filesystem::path named = add_map("elsewhere/a.map");
  EXPECT_EQ(find(named.parent_path()), named);
}

TEST_F(MapLookup, PassesOverAMapOfAnotherSize) {
  add_map("scenarios/set-scen/a.map", {9, 9});
  EXPECT_THAT(error_of([&] { find(); }),
              AllOf(HasSubstr("a.scen:2: cannot find the 3x2 map"), HasSubstr("(which is 9x9)")));
  const std::filesystem::path fitting = add_map("maps/set-scen/a.map");
  EXPECT_EQ(find(), fitting);
}

}  // namespace
}  // namespace gridpath
