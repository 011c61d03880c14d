#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "algorithms/catalog.hpp"
#include "algorithms/common/algorithm.hpp"

namespace gridpath {

struct Prepared {
  std::unique_ptr<Index> index;
  /// This names the algorithm that runs, which for `auto` depends on the map.
  std::string_view resolved;
  /// True if the index was loaded and not built.
  bool cached = false;
};

/// Holds an algorithm as a user chose it, with its arguments and the rules of movement.
class AlgorithmChoice {
 public:
  /// Reads `NAME[:key=value...]`. Throws an `Error` for an unknown name, key or value.
  explicit AlgorithmChoice(std::string_view text, Rules rules = {},
                           Spelling spell = spell_as_member);

  /// Returns the choice as the user typed it.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Returns the name to show in results: the `name=` argument, or else the choice as typed.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] const Algorithm& algorithm() const { return *algorithm_; }
  [[nodiscard]] Rules rules() const { return rules_; }
  [[nodiscard]] Spelling spelling() const { return spell_; }
  [[nodiscard]] const Promise& promise() const { return setup_.promise; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return setup_.warnings; }
  [[nodiscard]] const Capabilities& support() const { return setup_.support; }
  /// Returns the heuristic, weight and tie-breaking of the A* search that answers queries with
  /// several goals or waypoints. The algorithm must have `Feature::goals`.
  [[nodiscard]] SearchOrder astar_order() const {
    return setup_.astar_order.value_or(SearchOrder{tightest_heuristic(rules_.moves)});
  }
  /// True if the algorithm is A* or a variant of it, which keeps its name when that search runs.
  [[nodiscard]] bool is_astar() const { return setup_.astar_order.has_value(); }
  [[nodiscard]] bool is_plugin() const { return algorithm_->is_plugin; }
  [[nodiscard]] const std::vector<Feature>& features() const { return setup_.features; }
  [[nodiscard]] bool has(Feature feature) const {
    return std::ranges::count(setup_.features, feature) > 0;
  }

  /// If `is_needed`, calls `require`, and makes `auto` pick an algorithm that has the feature.
  void require_if(bool is_needed, Feature feature, std::string_view purpose);

  /// Throws an `Error` if the algorithm lacks the feature. The message says that `purpose` is not
  /// supported, and lists the algorithms that support it.
  void require(Feature feature, std::string_view purpose) const;
  /// Returns the message that `require` would throw, or nothing if the algorithm has the feature.
  [[nodiscard]] std::optional<std::string> lack_of(Feature feature, std::string_view purpose) const;

  /// Notes that paths will be smoothed, so that rules which do not allow smoothing are refused.
  void expect_smoothing() { is_smoothed_ = true; }

  /// Returns this choice, or for `auto` the one that it picks for a map and a number of queries.
  /// If `changes` is true, that pick can update its index.
  [[nodiscard]] AlgorithmChoice picked(const Grid& grid, std::size_t expected_queries,
                                       bool changes = false) const;
  /// Returns the same choice under other rules.
  [[nodiscard]] AlgorithmChoice under(Rules rules) const;
  /// Returns the algorithm's own name, which for a plugin is the one that the plugin gives.
  [[nodiscard]] std::string_view resolved() const { return setup_.resolved; }

  /// Returns why the algorithm cannot run under its rules on a map with or without terrain costs,
  /// and which algorithms can. Returns nothing if it can run.
  [[nodiscard]] std::optional<std::string> refusal(bool has_costs) const;
  [[nodiscard]] std::optional<std::string> refusal(const Grid& grid) const;

  /// Throws an `Error` with the message of `refusal` if the algorithm cannot run on this map.
  void require_fit(const Grid& grid) const;

  /// Builds the index, or loads it from the cache. The index keeps no reference to `grid`.
  [[nodiscard]] Prepared prepare(const Grid& grid, const PrepareOptions& options = {}) const;
  /// Returns a text that names all that a stored index depends on: the algorithm, its arguments, a
  /// hash of the map, and each rule that is not at its default.
  [[nodiscard]] std::string index_key(const Grid& grid) const;
  /// True if `key`, from an index of format 1 or 2, names this algorithm, its arguments, its rules
  /// and the map whose hash that format writes as `map_hash`.
  [[nodiscard]] bool matches_earlier_key(std::string key, std::string_view map_hash) const;
  /// Reads an index that `store_index` wrote. Throws an `Error` if it is damaged or `key` differs.
  [[nodiscard]] Prepared load(const Grid& grid, std::string_view key, IndexReader& reader) const;

 private:
  void read_argument(std::string_view assignment);
  [[nodiscard]] std::optional<std::string> size_refusal(const Grid& grid) const;

  std::string text_;
  std::string label_;
  /// `rules_` points into this, so that the caller need not keep its heights and links.
  OwnedRules owned_;
  Rules rules_;
  Spelling spell_;
  const Algorithm* algorithm_;
  Arguments arguments_;
  AlgorithmSetup setup_;
  std::vector<Feature> needs_;
  bool is_smoothed_ = false;
};

/// Writes a whole index: its head with the key, its tables and its checksum.
void store_index(const Index& index, std::string_view key, IndexWriter& writer);

/// Loads the index from `options.cache`, or builds it and stores it there. io/host defines this
/// function, and the library of the core alone takes it from api/no_host.cpp.
[[nodiscard]] Prepared prepare_with_cache(const AlgorithmChoice& choice, const Grid& grid,
                                          const PrepareOptions& options);

}  // namespace gridpath
