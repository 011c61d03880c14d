#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

enum class Quality : std::uint8_t {
  shortest,
  bounded,
  fewest_steps,
  any_angle,
  none,
  shortest_any_angle
};

constexpr auto names_of(Quality) {
  return std::to_array<std::string_view>(
      {"shortest", "bounded", "fewest_steps", "any_angle", "none", "shortest_any_angle"});
}

/// What an algorithm says of its answers, and the checker holds it to.
struct Promise {
  Quality quality = Quality::shortest;
  /// For `bounded` and `any_angle`: a path costs at most this many times the shortest grid path.
  double bound = 1;
  /// It finds a path whenever there is one.
  bool complete = true;
  /// Its paths lie in the plane, and are measured against the shortest there.
  bool in_plane = false;

  [[nodiscard]] bool is_at_any_angle() const { return in_plane || quality == Quality::any_angle; }
};

/// The rules and maps that an algorithm can honour.
struct Support {
  std::vector<Moves> moves{Moves::four, Moves::eight};
  /// With 8 moves; with 4 the corner rule means nothing.
  std::vector<Corners> corners{Corners::forbid, Corners::one, Corners::allow};
  bool costs = true;
  /// Several solvers may work at once.
  bool threads = true;
  /// For an index that grows too fast for larger maps.
  std::optional<std::size_t> most_free_cells;
  /// On a map with costs; on a plain one the rule means nothing.
  std::vector<StepCost> step_costs{StepCost::enter, StepCost::mean, StepCost::touched};
  /// This and `Rules::clearance` also need `costs`.
  bool diagonal_cost = true;
  bool turn_cost = false;
  std::vector<Anchor> anchors{Anchor::centre, Anchor::corner};
  /// The names of all members of `Rules` that the algorithm honours. It is refused any other rule
  /// that is not at its default.
  std::vector<std::string_view> rules{};  // NOLINT(readability-redundant-member-init): optional.
};

enum class Feature : std::uint8_t {
  slice,    ///< It keeps to a budget of expansions.
  partial,  ///< It can end a path short of the goal.
  trace,    ///< It reports to an observer.
  update,   ///< Its map can change.
  cache,    ///< Its index can be stored.
  goals,    ///< It can head for the nearest of several goals, or for any cell near one.
};

constexpr auto names_of(Feature) {
  return std::to_array<std::string_view>({"slice", "partial", "trace", "update", "cache", "goals"});
}

struct Parameter {
  std::string_view name;
  std::string_view default_value;
  std::string_view summary;
};

struct AlgorithmInfo {
  std::string_view name;
  std::string_view summary;
  Promise promise;
  Support support;
  std::vector<Feature> features;
  std::vector<Parameter> parameters;
  /// The value of `name=`, or else the text that chose it.
  std::string label;
  /// Such as that a heuristic overestimates.
  std::vector<std::string> warnings;

  [[nodiscard]] bool has(Feature feature) const {
    return std::ranges::count(features, feature) > 0;
  }
};

/// Every algorithm of this build, as it is with its default arguments.
[[nodiscard]] std::vector<AlgorithmInfo> list_algorithms();

/// An algorithm as it is with these arguments and rules. `text` is such as "astar:weight=1.2".
[[nodiscard]] AlgorithmInfo describe_algorithm(std::string_view text, Rules rules = {});

}  // namespace gridpath
