#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

struct Prepared {
  std::unique_ptr<Index> index;
  /// The name of the algorithm that runs, which for `auto` depends on the map.
  std::string_view resolved;
  /// It was loaded, not built.
  bool cached = false;
};

/// An algorithm as a user chose it, with its arguments and under some rules.
class AlgorithmChoice {
 public:
  /// Reads `NAME[:key=value...]`. Throws an `Error` for an unknown name, key or value.
  explicit AlgorithmChoice(std::string_view text, Rules rules = {},
                           Spelling spell = spell_as_member);

  /// The text as typed.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The value of `name=`, or else the text.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] const Algorithm& algorithm() const { return *algorithm_; }
  [[nodiscard]] Rules rules() const { return rules_; }
  [[nodiscard]] Spelling spelling() const { return spell_; }
  [[nodiscard]] const Promise& promise() const { return setup_.promise; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return setup_.warnings; }
  [[nodiscard]] const Capabilities& support() const { return setup_.support; }
  /// With `Feature::goals`. What "auto" picks for that is A*.
  [[nodiscard]] SearchOrder astar_order() const {
    return setup_.astar_order.value_or(SearchOrder{tightest_heuristic(rules_.moves)});
  }
  [[nodiscard]] bool is_plugin() const { return algorithm_->is_plugin; }
  [[nodiscard]] bool has(Feature feature) const { return algorithm_->has(feature); }

  /// Makes `auto` pick an algorithm that has the feature. For another that lacks it, throws an
  /// `Error` which says that `purpose` is not supported, and by which algorithms it is.
  void require_if(bool is_needed, Feature feature, std::string_view purpose);

  /// Only the refusal.
  void require(Feature feature, std::string_view purpose) const;
  /// The message of that `Error`, unless the algorithm has the feature.
  [[nodiscard]] std::optional<std::string> lack_of(Feature feature, std::string_view purpose) const;

  /// From now on, rules and maps on which paths cannot be pulled taut are refused.
  void expect_smoothing() { is_smoothed_ = true; }

  /// The name of the algorithm that runs on this map.
  [[nodiscard]] std::string_view resolved(const Grid& grid) const;

  /// Like `has`, for the algorithm that runs on this map.
  [[nodiscard]] bool runs_with(Feature feature, const Grid& grid) const;
  /// Why it cannot run under its rules on a map with or without costs, and which algorithms can.
  [[nodiscard]] std::optional<std::string> refusal(bool has_costs) const;
  [[nodiscard]] std::optional<std::string> refusal(const Grid& grid) const;

  /// Throws it as an `Error`, if there is one.
  void require_fit(const Grid& grid) const;

  /// Builds the index, or finds it in the cache. It does not refer to `grid`.
  [[nodiscard]] Prepared prepare(const Grid& grid, const PrepareOptions& options = {}) const;
  /// Returns a text that names all that a stored index depends on: the algorithm, its arguments, a
  /// hash of the map, and each rule that is not at its default.
  [[nodiscard]] std::string index_key(const Grid& grid) const;
  /// Reads an index that `store_index` wrote. Throws an `Error` unless it is whole and has this
  /// key.
  [[nodiscard]] Prepared load(const Grid& grid, std::string_view key, IndexReader& reader) const;

 private:
  void read_argument(std::string_view assignment);
  [[nodiscard]] std::optional<std::string> size_refusal(const Grid& grid) const;

  std::string text_;
  std::string label_;
  Rules rules_;
  Spelling spell_;
  const Algorithm* algorithm_;
  Arguments arguments_;
  Setup setup_;
  std::vector<Feature> needs_;
  bool is_smoothed_ = false;
};

/// Writes a whole index: its head with the key, its tables and its checksum.
void store_index(const Index& index, std::string_view key, IndexWriter& writer);

}  // namespace gridpath
