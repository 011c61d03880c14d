#include <gtest/gtest.h>

#include <map>
#include <set>

#include "grid/area.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

/// This class makes random calls on a crowd at every tick, and tracks the units' cells
/// independently. It makes the same calls on a twin, which it keeps saving and restoring.
class RandomCalls {
 public:
  RandomCalls(Playground& ground, const std::string& planner)
      : ground_(&ground),
        crowd_(ground.grid.view(), ground.rules, {planner}),
        twin_(Crowd::restore(crowd_.save())) {}

  void add_kind() {
    Grid grid(ground_->grid.extent());
    for_each_point(grid.extent(), [&](Point cell) { grid.set_cost(cell, ground_->any_cost()); });
    call([&](Crowd& crowd) { EXPECT_EQ(crowd.add_kind(grid.view()), kinds_); });
    ++kinds_;
  }

  void call(const std::function<void(Crowd&)>& action) {
    action(crowd_);
    action(twin_);
  }

  void act() {
    Random& random = ground_->random;
    const Point cell = ground_->any_cell();
    const int whim = random.below(18);
    if (whim < 4 || traits_.empty()) {
      add(cell);
    } else if (whim < 9) {
      send(whim, cell);
    } else if (whim < 13) {
      edit(whim, cell);
    } else if (const UnitId unit = any_unit(), other = any_unit(); whim == 13 && unit != other) {
      call([&, within = random.between(0, 30)](Crowd& crowd) { crowd.chase(unit, other, within); });
    } else if (whim == 14) {
      call([&](Crowd& crowd) { crowd.stop(unit); });
    } else if (whim == 15) {
      call([&](Crowd& crowd) { crowd.remove(unit); });
      traits_.erase(unit);
    } else if (whim == 16 && random.chance(0.05)) {
      call([](Crowd& crowd) {
        crowd.plan_ahead({.should_stop = [asked = 0]() mutable { return ++asked > 300; }});
      });
    }
    if (random.chance(0.2)) {
      const std::vector<std::byte> saved = twin_.save();
      twin_ = Crowd::restore(saved);
      EXPECT_TRUE(twin_.save() == saved);
    }
  }

  void step_and_check(int most_budget) {
    std::map<UnitId, Point> before;
    for (const auto& [unit, traits] : traits_) {
      before[unit] = crowd_.state(unit).at;
    }
    const std::uint64_t budget = ground_->random.between(0, most_budget);
    const std::uint64_t expanded = crowd_.step(budget).expanded;
    ASSERT_LE(expanded, budget);
    ASSERT_EQ(twin_.step(budget).expanded, expanded) << "at tick " << crowd_.tick();
    ASSERT_EQ(crowd_.units().size(), traits_.size());
    std::set<std::pair<int, int>> midpoints;
    for (const auto& [unit, traits] : traits_) {
      const Point at = crowd_.state(unit).at;
      const Point move = at - before[unit];
      ASSERT_EQ(crowd_.route(unit).front(), at);
      ASSERT_EQ(twin_.route(unit), crowd_.route(unit)) << "at tick " << crowd_.tick();
      ASSERT_EQ(twin_.state(unit).status, crowd_.state(unit).status);
      for_each_point(square_at(at, traits.size), [&, id = unit, kind = traits.kind](Point cell) {
        EXPECT_LT(crowd_.cost(cell, kind), wall);
        EXPECT_EQ(crowd_.unit_at(cell), id);
        EXPECT_TRUE(has_links() ||
                    (longer_side(move) <= 1 &&
                     midpoints.emplace((2 * cell.x) - move.x, (2 * cell.y) - move.y).second));
      });
    }
  }

 private:
  [[nodiscard]] bool has_links() const { return ground_->rules.links != nullptr; }

  UnitId any_unit() {
    return std::next(traits_.begin(), ground_->random.below(std::ssize(traits_)))->first;
  }

  void send(int whim, Point cell) {
    if (const UnitId unit = any_unit(); whim < 7) {
      call([&](Crowd& crowd) { crowd.set_goal(unit, cell); });
      return;
    }
    // Several units get the same order at once, to a goal that moves a little from time to time.
    const Point goal{ground_->grid.width() - 1, cell.y % 2};
    for (int count = 0; count < 6; ++count) {
      call([&, unit = any_unit()](Crowd& crowd) { crowd.gather(unit, goal); });
    }
  }

  void edit(int whim, Point cell) {
    Random& random = ground_->random;
    const double cost = random.chance(0.02) ? 0.25 * random.between(1, 12) : ground_->any_cost();
    if (const Point other = ground_->any_cell(); whim == 9 && has_links() && other != cell) {
      const Link link = random.chance(0.5) ? Link{cell, other, 2, random.chance(0.5)} : last_link_;
      call([&](Crowd& crowd) {
        link == last_link_ ? crowd.remove_link(link.from, link.to, true) : crowd.set_link(link);
      });
      last_link_ = link;
    } else if (whim == 10) {
      call([&, is_open = random.chance(0.6)](Crowd& crowd) {
        crowd.set_door({cell.x / 4 * 4, cell.y}, is_open);
      });
    } else {
      const auto kind = whim == 11 ? std::optional(random.below(kinds_)) : std::nullopt;
      call([&](Crowd& crowd) { crowd.set_cost(cell, cost, kind); });
    }
  }

  void add(Point at) {
    Random& random = ground_->random;
    const UnitTraits traits{random.chance(0.2) && !has_links() ? 2 : 1, random.below(3),
                            random.between(1, 2), random.below(kinds_)};
    const bool has_room = !any_point_of(square_at(at, traits.size), [&](Point cell) {
      return crowd_.cost(cell, traits.kind) == wall || crowd_.unit_at(cell);
    });
    call([&](Crowd& crowd) {
      EXPECT_EQ(kind_of([&] { EXPECT_EQ(crowd.add(at, traits), added_); }).has_value(), !has_room);
    });
    if (has_room) {
      traits_[added_++] = traits;
    }
  }

  Playground* ground_;
  Crowd crowd_;
  Crowd twin_;
  UnitKind kinds_ = 1;
  UnitId added_ = 0;
  Link last_link_{{0, 0}, {1, 0}};
  std::map<UnitId, UnitTraits> traits_;
};

constexpr std::array random_planners{"reserve", "traffic", "reserve", "repair", "dstar"};

TEST(RandomCrowd, NoCallMakesUnitsCollideOrARestoredCrowdDiffer) {
  const Links no_links;
  for (int seed = 0; seed < cases_to_try(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Playground ground(seed, {seed % 3 == 0 ? Moves::four : Moves::eight}, seed % 4 == 0);
    ground.rules.links = seed % 7 == 6 ? &no_links : nullptr;
    RandomCalls whims(ground, random_planners[seed % random_planners.size()]);
    for (int tick = 0; tick < 250 && !HasFailure(); ++tick) {
      if (tick == 40 && seed % 2 == 0) {
        whims.add_kind();
      }
      if (tick == 100 && seed % 3 == 1) {
        whims.call([](Crowd& crowd) { crowd.set_pace(Pace::terrain); });
      }
      whims.act();
      whims.step_and_check(seed % 6 < 2 ? 40 : 600);
    }
  }
}

/// On such a map the routes come from an overlay, and groups share their searches.
TEST(RandomCrowd, TheSameHoldsOnLargerTerrain) {
  for (int seed = 0; seed < cases_to_try(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Playground ground(seed, {}, true);
    ground.grid = Grid(Extent{260, 64});
    for_each_point(ground.grid.extent(),
                   [&](Point cell) { ground.grid.set_cost(cell, ground.any_cost()); });
    RandomCalls whims(ground, seed % 4 == 3 ? "repair" : "reserve");
    for (int tick = 0; tick < 150 && !HasFailure(); ++tick) {
      whims.act();
      whims.step_and_check(seed % 2 == 0 ? 300 : 5000);
    }
  }
}

}  // namespace
}  // namespace gridpath
