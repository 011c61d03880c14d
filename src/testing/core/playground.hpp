#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/checker.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/random.hpp"
#include "testing/seeds.hpp"

// The tests of this folder go through the public interface, and need only the core and the checker.
// So they run on every platform that the core is built for.

namespace gridpath {

/// This holds a seeded random map, which a test edits together with the library's copy.
struct Playground {
  Playground(std::uint64_t seed, Rules own_rules, bool with_costs)
      : random(test_seed(seed)),
        rules(own_rules),
        has_costs(with_costs),
        density(0.25 * random.fraction() / rules.unit_size /
                (1 + (3 * rules.radius * rules.radius))),
        grid(Extent{random.between(2, 70), random.between(2, 24)}) {
    for_each_point(grid.extent(), [&](Point cell) { grid.set_cost(cell, any_cost()); });
  }

  double any_cost() {
    return random.chance(density) ? wall : (has_costs ? random.between(1, 8) / 2.0 : 1);
  }
  Point any_cell() { return {random.below(grid.width()), random.below(grid.height())}; }
  /// Returns `count` random cells, most of which the unit fits on.
  std::vector<Point> any_places(int count) {
    std::vector<Point> places(count);
    for (Point& place : places) {
      for (int tries = 0; tries == 0 || (tries < 4 && !StepRules(grid, rules).fits(place));
           ++tries) {
        place = any_cell();
      }
    }
    return places;
  }
  /// Changes `cells` random cells, both on this map and on the pathfinder's.
  void edit(Pathfinder& pathfinder, int cells) {
    std::vector<CellCost> changes;
    for (; cells > 0; --cells) {
      changes.push_back({any_cell(), any_cost()});
      grid.set_cost(changes.back().cell, changes.back().cost);
    }
    pathfinder.set_costs(changes);
  }
  Query any_query() { return {any_cell(), any_cell()}; }

  /// Returns what is wrong with the search's answer on the current map, or an empty string.
  std::string fault_of(Search& search, Status status, Query query,
                       std::optional<Promise> promise = {}) const {
    return fault_of(search, status, query.start, {.goals = {query.goal}}, promise);
  }

  std::string fault_of(Search& search, Status status, Point start, const Itinerary& itinerary,
                       std::optional<Promise> promise = {}) const {
    const StepRules steps(grid, rules);
    const ReportedResult reported{status, search.cost(), search.steps()};
    Fault fault;
    for (const PathForm form : {PathForm::cells, PathForm::turns}) {
      std::vector<PackedPoint> path;
      for (const Point point : form == PathForm::cells ? search.path() : search.turns()) {
        path.push_back(pack(point));
      }
      for (std::size_t place = 0; search.is_in_plane() && place < path.size(); ++place) {
        const auto [x, y] = search.plane_path().at(place);
        path[place] = pack({static_cast<int>(2 * x), static_cast<int>(2 * y)});
      }
      const PathForm on_cells = search.is_any_angle() ? PathForm::any_angle : form;
      fault = fault ? fault
                    : check_path(steps, start, itinerary, reported, path,
                                 search.is_in_plane() ? PathForm::plane : on_cells);
    }
    if (!fault && promise) {
      fault = check_promise(reported, *promise, reference_for(*promise, steps, start, itinerary));
    }
    return fault.value_or("");
  }

  Random random;
  Rules rules;
  bool has_costs;
  double density;
  Grid grid;
};

/// Calls `play` for each algorithm that has `features`, on maps under each rule set that the
/// algorithm supports.
inline void play_with_each(const std::vector<Feature>& features, int maps,
                           const std::function<void(const AlgorithmInfo&, Playground&)>& play) {
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    const bool is_able =
        algorithm.name != "plugin" &&
        std::ranges::all_of(features, [&](Feature need) { return algorithm.has(need); });
    const Support& support = algorithm.support;
    for (int map = 0; is_able && map < cases_to_try(maps); ++map) {
      const Rules rules{support.moves[map % support.moves.size()],
                        support.corners[map % support.corners.size()], map % 5 == 4 ? 2 : 1};
      Playground ground(map, rules, support.costs && map % 4 >= 2);
      SCOPED_TRACE(algorithm.label + " on map " + std::to_string(map));
      play(algorithm, ground);
    }
  }
}

/// Returns a random mixture of the rules that `support` allows. Most keep their defaults most of
/// the time.
inline Rules any_rules(Random& random, const Support& support) {
  const auto one_of = [&](const auto& values) { return values[random.below(values.size())]; };
  Rules rules{one_of(support.moves), one_of(support.corners), one_of(std::array{1, 1, 1, 2})};
  rules.radius = one_of(std::array{0.0, 0.0, 0.0, 0.5, 1.0, 2.3});
  if (support.costs) {
    rules.step_cost = one_of(support.step_costs);
    rules.unit_pays = one_of(std::array{UnitPays::corner, UnitPays::max});
    rules.diagonal_cost = one_of(
        std::array{rules.diagonal_cost, rules.diagonal_cost, rules.diagonal_cost, 1.0, 1.3, 2.0});
    rules.clearance = one_of(std::array<Clearance, 5>{{{}, {}, {}, {2, 1}, {5.5, 30}}});
  }
  rules.turn_cost = support.turn_cost ? one_of(std::array{0.0, 0.0, 0.0, 1e-4, 0.7, 25.0}) : 0;
  return rules;
}

/// Calls `play` on `maps` random maps, under random mixtures of the rules that `algorithm`
/// supports.
inline void play_under_any_rules(const std::string& algorithm, int maps,
                                 const std::function<void(Playground&)>& play) {
  const Support support = describe_algorithm(algorithm).support;
  Random random(test_seed(7));
  for (int map = 0; map < cases_to_try(maps) && !testing::Test::HasFailure(); ++map) {
    Playground ground(map, any_rules(random, support), support.costs && map % 2 == 1);
    SCOPED_TRACE(algorithm + " on map " + std::to_string(map));
    play(ground);
  }
}

inline CostGrid level_of(int width, int height) {
  return {width, height, std::vector<double>(static_cast<std::size_t>(width) * height, 1)};
}

/// Runs `action`, and returns the kind of the `Error` that it throws, if any. The test fails if the
/// message names a command-line flag.
inline std::optional<ErrorKind> kind_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(std::string(error.what()).find("--"), std::string::npos) << error.what();
    return error.kind();
  }
  return std::nullopt;
}

}  // namespace gridpath
