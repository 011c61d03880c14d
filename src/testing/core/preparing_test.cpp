#include <fstream>
#include <iterator>

#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

TEST(CoreContract, SavedBytesLoadAndSpoiltOnesAreRefused) {
  play_with_each({Feature::cache}, 4, [](const AlgorithmInfo& algorithm, Playground& ground) {
    const auto load = [&](std::span<const std::byte> bytes) {
      return Pathfinder(ground.grid.view(), algorithm.name, ground.rules, {.index = bytes});
    };
    const std::vector<std::byte> bytes =
        Pathfinder(ground.grid.view(), algorithm.name, ground.rules).save_index();
    ASSERT_TRUE(load(bytes).preparation().cached);
    Search search(load(bytes));
    for (int number = 0; number < 20; ++number) {
      const Query query = ground.any_query();
      ASSERT_EQ(
          ground.fault_of(search, search.find(query.start, query.goal), query, algorithm.promise),
          "");
      std::vector<std::byte> spoilt = bytes;
      spoilt[ground.random.below(bytes.size())] ^= std::byte{16};
      ASSERT_EQ(kind_of([&] { load(spoilt); }), ErrorKind::bad_index);
      ASSERT_EQ(kind_of([&] { load(std::span(bytes).first(bytes.size() * number / 20)); }),
                ErrorKind::bad_index);
    }
    ground.grid.set_cost({}, ground.grid.is_free({}) ? wall : 1);
    ASSERT_EQ(kind_of([&] { load(bytes); }), ErrorKind::bad_index);
  });
}

/// An index that any release saved must load or be rebuilt in every later release. Add files to its
/// folder, but never change one.
TEST(CorePreparing, BytesOfFormat2AreRebuiltWithAWarning) {
  const CostGrid level{4, 3, {1, 1, 1, 1, 1, wall, wall, 1, 1, 1, 1, 1}};
  for (const std::string name : {"jps-plus", "hub", "cpd"}) {
    std::ifstream file(STORED_BYTES "/" + name + ".bytes", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const Pathfinder finder(level, name, {}, {.index = std::as_bytes(std::span(bytes))});
    EXPECT_EQ(finder.warnings().size(), 1U) << name;
    Search search(finder);
    search.find({0, 1}, {3, 1});
    EXPECT_EQ(search.cost(), 5) << name;
  }
}

TEST(CorePreparing, BytesOfFormat2AreRefusedIfDamagedOrForSomethingElse) {
  CostGrid level{4, 3, {1, 1, 1, 1, 1, wall, wall, 1, 1, 1, 1, 1}};
  std::ifstream file(STORED_BYTES "/hub.bytes", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const auto fault_of = [&](const std::string& stored, const std::string& name = "hub") {
    return kind_of([&] {
      Pathfinder(level, name, {}, {.index = std::as_bytes(std::span(stored))}).refresh();
    });
  };
  ASSERT_EQ(fault_of(bytes), std::nullopt);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string spoilt = bytes;
    spoilt[at] ^= 1;
    ASSERT_EQ(fault_of(spoilt), ErrorKind::bad_index) << at;
    ASSERT_EQ(fault_of(bytes.substr(0, at)), ErrorKind::bad_index) << at;
  }
  EXPECT_EQ(fault_of(bytes, "cpd"), ErrorKind::bad_index);
  EXPECT_EQ(fault_of(bytes, "hub:memory=512"), ErrorKind::bad_index);
  level.costs[0] = wall;
  EXPECT_EQ(fault_of(bytes), ErrorKind::bad_index);
}

// The stored index has a path through the gap, which is too narrow for a disc of this radius.
TEST(CorePreparing, BytesThatMeasuredARadiusToTheCentresOfWallsAreRebuilt) {
  CostGrid level{7, 5, std::vector(35, 1.0)};
  level.costs[3] = level.costs[31] = wall;
  std::ifstream file(STORED_BYTES "/../centre_radius/jps-plus.bytes", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const PrepareOptions stored{.index = std::as_bytes(std::span(bytes))};
  const Pathfinder finder(level, "jps-plus", {.radius = 1.9}, stored);
  EXPECT_EQ(finder.warnings().size(), 1U);
  EXPECT_FALSE(finder.preparation().cached);
  EXPECT_EQ(Search(finder).find({0, 2}, {6, 2}), Status::no_path);
  EXPECT_EQ(kind_of([&] { Pathfinder(level, "jps-plus", {.radius = 1.8}, stored).refresh(); }),
            ErrorKind::bad_index);
}

TEST(CoreContract, ProgressRisesToOneAndCanCancelAtAnyReport) {
  play_with_each({}, 1, [](const AlgorithmInfo& algorithm, Playground& ground) {
    std::vector<double> heard;
    const auto prepare_until = [&](double enough) {
      heard.clear();
      const auto listen = [&](double fraction) {
        heard.push_back(fraction);
        return fraction < enough;
      };
      return kind_of([&] {
        static_cast<void>(
            Pathfinder(ground.grid.view(), algorithm.name, ground.rules, {.on_progress = listen}));
      });
    };
    ASSERT_EQ(prepare_until(2), std::nullopt);
    EXPECT_TRUE(std::ranges::is_sorted(heard) && heard.back() == 1);
    // A slow step repeats its progress report, so two builds report the same fractions, but not
    // equally often.
    const std::vector<double> all = heard;
    for (std::size_t reports = all.size(); reports > 0; reports /= 2) {
      const double enough = all[reports - 1];
      EXPECT_EQ(prepare_until(enough), ErrorKind::cancelled);
      EXPECT_EQ(heard.back(), enough);
      EXPECT_EQ(std::ranges::count(heard, enough), 1);
    }
  });
}

TEST(CorePreparing, AGamesOwnJobsBuildTheSameIndex) {
  Playground ground(3, {}, false);
  ground.grid = Grid({60, 24});  // A small or empty map would give the threads no work to share.
  ground.density = 0.15;
  for_each_point(ground.grid.extent(),
                 [&](Point cell) { ground.grid.set_cost(cell, ground.any_cost()); });
  for (const char* const name : {"hub", "cpd"}) {
    int loops = 0;
    const auto backward = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
      for (++loops; count > 0; --count) {
        task(count - 1);
      }
    };
    const auto built_by = [&](const Workers& workers) {
      return Pathfinder(ground.grid.view(), name, {}, {.workers = workers}).save_index();
    };
    EXPECT_EQ(built_by({3, backward}), built_by({1}));
    EXPECT_EQ(built_by({5}), built_by({1}));
    EXPECT_GT(loops, 0);
  }
}

TEST(CorePreparing, ABlockedEndWaitsForNoLazyIndex) {
  int reports = 0;
  const auto count = [&](double) { return ++reports > 0; };
  Search search(
      Pathfinder(CostGrid{2, 1, {1, wall}}, "hub", {}, {.on_progress = count, .is_lazy = true}));
  EXPECT_EQ(search.find({0, 0}, {1, 0}), Status::goal_blocked);
  EXPECT_EQ(reports, 0);
  EXPECT_EQ(search.find({0, 0}, {0, 0}), Status::found);
  EXPECT_GT(reports, 0);
}

}  // namespace
}  // namespace gridpath
