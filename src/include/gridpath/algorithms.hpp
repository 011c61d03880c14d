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

/// This says how good an algorithm's paths are promised to be.
enum class Quality : std::uint8_t {
  shortest,           ///< A path is a cheapest one on the grid.
  bounded,            ///< A path costs at most `Promise::bound` times the cheapest.
  fewest_steps,       ///< A path has the fewest steps, whatever they cost.
  any_angle,          ///< A path runs at any angle, and keeps to `Promise::bound`.
  none,               ///< A path is legal, but may cost any amount.
  shortest_any_angle  ///< A path is a shortest one in the plane.
};

/// Returns the names of the qualities, in the order of the enumerators.
constexpr auto names_of(Quality) {
  return std::to_array<std::string_view>(
      {"shortest", "bounded", "fewest_steps", "any_angle", "none", "shortest_any_angle"});
}

/// This holds what an algorithm guarantees about its answers, such as that paths are shortest.
struct Promise {
  Quality quality = Quality::shortest;
  /// With the quality `bounded` or `any_angle`, a path costs at most this many times as much as the
  /// shortest path on the grid.
  double bound = 1;
  /// True if the algorithm finds a path whenever there is one.
  bool complete = true;
  /// True if paths may bend anywhere in the plane, so `quality` compares them with all such paths.
  bool in_plane = false;

  /// True if a path's segments may run in any direction, and not only from cell to neighbour.
  [[nodiscard]] bool is_at_any_angle() const { return in_plane || quality == Quality::any_angle; }
};

/// This lists the rules and maps that an algorithm accepts. Any other is refused with an `Error`.
struct Support {
  std::vector<Moves> moves{Moves::four, Moves::eight};
  /// These corner rules are accepted with 8 moves. With 4 moves the corner rule has no effect.
  std::vector<Corners> corners{Corners::forbid, Corners::one, Corners::allow};
  /// True if free cells may cost something other than 1.
  bool costs = true;
  /// True if several threads may search at once.
  bool threads = true;
  /// A map with more free cells than this is refused, because the index would grow too large.
  std::optional<std::size_t> most_free_cells;
  /// These step cost rules are accepted on a map with costs. On other maps the rule has no effect.
  std::vector<StepCost> step_costs{StepCost::enter, StepCost::mean, StepCost::touched};
  /// True if `Rules::diagonal_cost` may differ from its default. That, like `Rules::clearance`, is
  /// accepted only if `costs` is true as well.
  bool diagonal_cost = true;
  /// True if `Rules::turn_cost` may be above 0.
  bool turn_cost = false;
  std::vector<Anchor> anchors{Anchor::centre, Anchor::corner};
  /// This names all members of `Rules` that the algorithm accepts. Any other rule must be at its
  /// default.
  std::vector<std::string_view> rules{};  // NOLINT(readability-redundant-member-init): optional.
};

/// A feature is an ability that only some algorithms have. A call that needs a missing feature
/// throws an `Error` of the kind `unsupported`.
enum class Feature : std::uint8_t {
  slice,    ///< A search can pause after a budget of expansions.
  partial,  ///< A search can return a path that ends short of the goal.
  trace,    ///< A search can report its steps to a `SearchObserver`.
  update,   ///< The map can change after it has been prepared.
  cache,    ///< The index can be stored and loaded.
  goals,    ///< A search can head for the nearest of several goals, or for any cell near one.
};

/// Returns the names of the features, in the order of the enumerators.
constexpr auto names_of(Feature) {
  return std::to_array<std::string_view>({"slice", "partial", "trace", "update", "cache", "goals"});
}

/// This describes an argument that an algorithm takes, such as `weight` in "astar:weight=1.2".
struct Parameter {
  std::string_view name;
  std::string_view default_value;
  std::string_view summary;
};

/// This describes one algorithm. Its string views last as long as the library.
struct AlgorithmInfo {
  std::string_view name;
  std::string_view summary;
  Promise promise;
  Support support;
  std::vector<Feature> features;
  std::vector<Parameter> parameters;
  /// This names the algorithm in reports: its argument `name=`, or else the text that chose it.
  std::string label;
  /// These are warnings about the arguments, such as that the heuristic overestimates.
  std::vector<std::string> warnings;

  /// True if the algorithm has the feature.
  [[nodiscard]] bool has(Feature feature) const {
    return std::ranges::count(features, feature) > 0;
  }
};

/// Returns a description of every algorithm of this build, with its default arguments.
[[nodiscard]] std::vector<AlgorithmInfo> list_algorithms();

/// Describes the algorithm that `text` chooses, such as "astar:weight=1.2", under these rules.
/// Throws an `Error` if the name, an argument or a rule is invalid or unsupported.
[[nodiscard]] AlgorithmInfo describe_algorithm(std::string_view text, Rules rules = {});

}  // namespace gridpath
