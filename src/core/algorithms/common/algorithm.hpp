#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/common/capabilities.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/rules.hpp"
#include "gridpath/error.hpp"
#include "search/index.hpp"
#include "search/online_index.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {

class IndexReader;

/// Maps the name of each of an algorithm's parameters to its value.
using Arguments = std::map<std::string, std::string, std::less<>>;

/// Holds what an algorithm's `configure` works out from its arguments and the rules.
struct AlgorithmSetup {
  /// This is the catalog name of the algorithm that will run, for use in messages and results.
  std::string_view resolved;
  Promise promise;
  Capabilities support;
  std::vector<Feature> features;
  std::vector<std::string> warnings;
  std::function<std::unique_ptr<Index>(const Grid&, Rules, const Job&)> build;
  /// An algorithm with `Feature::cache` sets this function, which reads what `Index::store` wrote.
  std::function<std::unique_ptr<Index>(const Grid&, Rules, IndexReader&)> load;
  /// An algorithm with `Feature::goals` sets here the heuristic, weight and tie-breaking of the A*
  /// search that takes over for several goals, for waypoints and for turn costs.
  std::optional<SearchOrder> astar_order;
};

/// Describes what the caller will ask of a map.
struct Workload {
  std::span<const Feature> needs;
  /// This is about how many queries there will be, or 0 if that is not known.
  std::size_t queries = 0;
};

/// Describes one algorithm of the catalog.
struct Algorithm {
  std::string_view name;
  std::string_view summary;
  /// These give the path quality guaranteed and the rules supported, under default arguments.
  Promise promise;
  Capabilities support;
  std::vector<Feature> features;
  std::vector<Parameter> parameters;
  /// Fills in the setup from the arguments and rules. Its `promise`, `support` and `features` start
  /// as above.
  void (*configure)(const Arguments&, Rules, AlgorithmSetup&) = nullptr;
  /// An entry that only picks another algorithm sets this function in place of `configure`.
  const Algorithm& (*delegate)(const Grid&, Rules, const Workload&) = nullptr;
  /// True if the algorithm is code from outside gridpath. Nothing is known of a plugin until it is
  /// configured, not even the names of its parameters.
  bool is_plugin = false;
  /// An entry whose index is slow to update names here the algorithm that searches when other units
  /// occupy cells. That algorithm takes over whole queries if this one promises the shortest path,
  /// and otherwise only finds detours round the units that stand on this one's path.
  std::string_view fallback{};  // NOLINT(readability-redundant-member-init): it may be omitted.
  /// True if this entry's index speeds up the `fallback`, through `Index::make_guided_solver`. The
  /// index then never has to be built or updated for other units.
  bool guides_fallback = false;

  [[nodiscard]] bool has(Feature feature) const {
    return std::ranges::count(features, feature) > 0;
  }
};

/// Completes the setup of an algorithm that builds no tables, and so only needs `make_solver`.
void search_online(AlgorithmSetup& setup,
                   std::function<std::unique_ptr<Solver>(const OnlineIndex&)> make_solver);

/// Returns an argument as a number. Throws an `Error` unless it lies from `low` to `high`.
template <class Number>
[[nodiscard]] Number number_argument(const Arguments& arguments, const std::string& key, Number low,
                                     Number high) {
  const std::optional<Number> value = read_number<Number>(arguments.at(key));
  if (value && *value >= low && *value <= high) {
    return *value;
  }
  throw Error(concat(key, " must be a number from ", low, " to ", high, ", not ",
                     quote(arguments.at(key))));
}

/// Returns an argument as an enum. Throws an `Error` that lists the known names if it is none.
template <Named Enum>
[[nodiscard]] Enum named_argument(const Arguments& arguments, const std::string& key) {
  if (const std::optional<Enum> value = from_name<Enum>(arguments.at(key))) {
    return *value;
  }
  throw Error(concat("unknown ", key, " ", quote(arguments.at(key)), "; the known ones are ",
                     listed(names_of(Enum{}))));
}

}  // namespace gridpath
