#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "check/reference_search.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

constexpr std::array plane_algorithms{"anyangle", "anyangle-hub"};
constexpr Promise shortest_in_plane{.quality = Quality::shortest_any_angle, .in_plane = true};

Grid drawn(const std::vector<std::string>& rows) {
  Grid grid({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
  for_each_point(grid.extent(),
                 [&](Point cell) { grid.set_cost(cell, rows[cell.y][cell.x] == '#' ? wall : 1); });
  return grid;
}

/// Returns a map that is hard for any-angle searches. Lattices give collinear corners,
/// chequerboards give walls that meet at a point, and stripes give corridors.
Playground hard_ground(std::uint64_t seed, Anchor anchor) {
  Playground ground(seed, {.anchor = anchor}, false);
  Random& random = ground.random;
  const int kind = random.below(5);
  const int period = random.between(2, 5);
  const double share = kind == 0 ? 0.45 * random.fraction() : 0.4 + (0.6 * random.fraction());
  for_each_point(ground.grid.extent(), [&](Point cell) {
    const std::array fits_pattern{
        true, cell.x % period == 0 && cell.y % period == 0, (cell.x + cell.y) % period == 0,
        cell.x % 2 == 0 || cell.y % period == 0, (cell.x + (2 * cell.y)) % (period + 3) == 0};
    ground.grid.set_cost(cell, fits_pattern.at(kind) && random.chance(share) ? wall : 1);
  });
  return ground;
}

TEST(CorePlane, BothAlgorithmsEqualTheReferenceOnHardGrids) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Playground ground = hard_ground(seed, seed % 2 == 0 ? Anchor::centre : Anchor::corner);
    const PlaneReference reference({ground.grid, ground.rules});
    for (const char* const algorithm : plane_algorithms) {
      Search search(Pathfinder(ground.grid.view(), algorithm, ground.rules));
      for (int count = 0; count < 25; ++count) {
        const std::vector<Point> ends = ground.any_places(2);
        const Status status = search.find(ends[0], ends[1]);
        SCOPED_TRACE(std::string(algorithm) + " on seed " + std::to_string(seed));
        ASSERT_EQ(ground.fault_of(search, status, {ends[0], ends[1]}), "");
        ASSERT_EQ(check_promise({status, search.cost()}, shortest_in_plane,
                                reference.shortest_through(ends, ground.rules.anchor)),
                  std::nullopt);
      }
    }
  }
}

TEST(CorePlane, CornersThatSeeTooMuchForAListAreScannedInTheSearch) {
  Playground ground(1, {}, false);
  ground.grid = Grid({400, 400});
  for (int dot = 0; dot < 700; ++dot) {
    ground.grid.set_cost(ground.any_cell(), wall);
  }
  const PlaneReference reference({ground.grid, ground.rules});
  Search search(Pathfinder(ground.grid.view(), "anyangle"));
  for (int count = 0; count < 60; ++count) {
    const std::vector<Point> ends = ground.any_places(2);
    ASSERT_EQ(ground.fault_of(search, search.find(ends[0], ends[1]), {ends[0], ends[1]}), "");
    ASSERT_NEAR(search.cost(), reference.shortest_through(ends, Anchor::centre).cost.value_or(0),
                1e-7);
  }
}

TEST(CorePlane, LabelsGiveWayToSmallerTablesWithinAnyMemory) {
  Playground ground(2, {}, false);
  ground.grid = Grid({96, 96});
  for (int dot = 0; dot < 250; ++dot) {
    ground.grid.set_cost(ground.any_cell(), wall);
  }
  const PlaneReference reference({ground.grid, ground.rules});
  std::set<std::size_t> sizes;
  for (int cuts = 0; cuts <= 20; ++cuts) {
    const double megabytes = 16 * std::pow(0.8, cuts);
    const std::string name = "anyangle-hub:memory=" + std::to_string(megabytes);
    const Pathfinder built(ground.grid.view(), name);
    const std::vector<std::byte> bytes = built.save_index();
    const Pathfinder loaded(ground.grid.view(), name, {}, {.index = bytes});
    EXPECT_LE(built.preparation().bytes, megabytes * 1e6);
    EXPECT_EQ(loaded.preparation().bytes, built.preparation().bytes);
    sizes.insert(built.preparation().bytes.value_or(0));
    Search search(loaded);
    for (int count = 0; count < 5; ++count) {
      const std::vector<Point> ends = ground.any_places(2);
      ASSERT_EQ(ground.fault_of(search, search.find(ends[0], ends[1]), {ends[0], ends[1]}), "");
      ASSERT_NEAR(search.cost(), reference.shortest_through(ends, Anchor::centre).cost.value_or(0),
                  1e-7);
    }
  }
  EXPECT_GE(sizes.size(), 4);
}

TEST(CorePlane, AnEditedMapGivesTheShortestPathsStill) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Playground ground = hard_ground(seed, seed % 2 == 0 ? Anchor::centre : Anchor::corner);
    Pathfinder pathfinder(ground.grid.view(), "anyangle", ground.rules);
    Search search(pathfinder);
    for (int count = 0; count < 40; ++count) {
      ground.edit(pathfinder, 3);
      const std::vector<Point> ends = ground.any_places(2);
      ASSERT_EQ(ground.fault_of(search, search.find(ends[0], ends[1]), {ends[0], ends[1]},
                                shortest_in_plane),
                "")
          << seed;
    }
  }
}

TEST(CorePlane, AnEndWhereTwoWallsMeetIsOnItsOwnCellsSide) {
  const Grid grid = drawn({"....", "..#.", ".#..", "...."});
  for (const char* const algorithm : plane_algorithms) {
    Search search(Pathfinder(grid.view(), algorithm, {.anchor = Anchor::corner}));
    search.find({1, 1}, {2, 2});
    EXPECT_DOUBLE_EQ(search.cost(), 4);
    search = Search(Pathfinder(grid.view(), algorithm));
    search.find({1, 1}, {2, 2});
    EXPECT_DOUBLE_EQ(search.cost(), 2 + std::sqrt(2));
    EXPECT_EQ(search.plane_path().size(), 5U);
    EXPECT_EQ(search.plane_path().front(), (PlanePoint{1.5, 1.5}));
  }
}

TEST(CorePlane, TheCheckerKnowsEachWayThatIsBarred) {
  const Grid grid = drawn({".#...", "..#..", ".#.#.", "...#."});
  const auto is_legal = [&](std::vector<Point> corners) {
    std::vector<PackedPoint> path;
    std::ranges::transform(corners, std::back_inserter(path),
                           [](Point corner) { return pack(corner * 2); });
    const ReportedResult reported{Status::found, euclidean_length(path) / 2, path.size() - 1};
    return !check_path({grid, {.anchor = Anchor::corner}}, {corners.front(), corners.back()},
                       reported, path, PathForm::plane);
  };
  EXPECT_TRUE(is_legal({{0, 0}, {0, 3}}));                  // It runs along the map's edge.
  EXPECT_TRUE(is_legal({{1, 1}, {1, 3}, {2, 3}, {2, 2}}));  // It runs along a wall.
  EXPECT_FALSE(is_legal({{0, 0}, {3, 0}}));                 // It runs between edge and wall.
  EXPECT_FALSE(is_legal({{2, 3}, {4, 3}}));                 // It runs between two walls.
  EXPECT_FALSE(is_legal({{0, 1}, {2, 3}}));                 // It crosses a wall.
  EXPECT_FALSE(is_legal({{1, 1}, {2, 2}}));                 // Walls meet at 2,2; it ends beyond.
  EXPECT_FALSE(is_legal({{2, 2}, {1, 1}}));                 // It starts beyond 2,2.
  EXPECT_FALSE(is_legal({{1, 1}, {2, 2}, {2, 3}}));         // It bends at 2,2.
  EXPECT_FALSE(is_legal({{1, 1}, {3, 1}}));                 // It passes where two walls meet.
  EXPECT_FALSE(is_legal({{1, 1}, {3, 3}, {2, 3}}));         // It crosses 2,2 diagonally.
}

TEST(CorePlane, SmoothingLeavesNoBendThatItsNeighboursCanDoWithout) {
  for (const char* const algorithm : {"astar", "jps", "theta", "bfs"}) {
    Search search(Pathfinder(drawn({"..#....", "#......", "......#"}).view(), algorithm));
    search.find({5, 2}, {0, 0});
    search.smooth();
    EXPECT_NEAR(search.cost(), 5.385165, 1e-6);
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      Playground ground(seed, {}, false);
      const Pathfinder pathfinder(ground.grid.view(), algorithm);
      search = Search(pathfinder);
      search.find(ground.any_cell(), ground.any_cell());
      search.smooth();
      const std::vector<Point>& bends = search.turns();
      for (std::size_t place = 2; place < bends.size(); ++place) {
        ASSERT_NE(pathfinder.first_wall(bends[place - 2], bends[place]), std::nullopt) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace gridpath
