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
#include "search/index.hpp"
#include "search/step_costs.hpp"
#include "support/job.hpp"

namespace gridpath {

class IndexReader;

/// A value for each of an algorithm's parameters.
using Arguments = std::map<std::string, std::string, std::less<>>;

/// What an algorithm makes of its arguments under some rules.
struct Setup {
  /// The name of what runs.
  std::string_view resolved;
  Promise promise;
  Capabilities support;
  std::vector<std::string> warnings;
  std::function<std::unique_ptr<Index>(const Grid&, Rules, const Job&)> build;
  /// With `Feature::cache`: reads what `Index::store` wrote.
  std::function<std::unique_ptr<Index>(const Grid&, Rules, IndexReader&)> load;
  /// With `Feature::goals`: the order of the search that takes over for those, and for turn costs.
  std::optional<SearchOrder> astar_order;
};

/// An entry of the catalog.
struct Algorithm {
  std::string_view name;
  std::string_view summary;
  /// With the default arguments.
  Promise promise;
  Capabilities support;
  std::vector<Feature> features;
  std::vector<Parameter> parameters;
  /// Completes a setup that starts out with the promise and support above.
  void (*configure)(const Arguments&, Rules, Setup&) = nullptr;
  /// Set in place of `configure` by an entry that only picks another one.
  const Algorithm& (*delegate)(Rules, bool has_costs, std::span<const Feature> needs) = nullptr;
  /// It runs code from outside gridpath, so nothing is known of it until it is configured, not even
  /// its keys.
  bool is_plugin = false;
  /// For an entry whose index is slow to follow other units as they move: the algorithm that
  /// searches among them. It takes over whole queries if this one promises the shortest path, and
  /// otherwise only goes round the units that stand on this one's path.
  std::string_view stand_in{};  // NOLINT(readability-redundant-member-init): it may be omitted.

  [[nodiscard]] bool has(Feature feature) const {
    return std::ranges::count(features, feature) > 0;
  }
};

}  // namespace gridpath
