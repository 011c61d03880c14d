#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

struct PrepareOptions {
  /// A folder in which indexes are kept and found again, unless it is empty.
  std::filesystem::path cache;
  Progress on_progress = [](double) {};
  std::function<void(std::string_view)> on_warning = [](std::string_view) {};
};

struct Prepared {
  std::unique_ptr<Index> index;
  /// The name of the algorithm that runs, which for `auto` depends on the map.
  std::string_view resolved;
  /// It was loaded, not built.
  bool cached = false;
};

/// An algorithm as a user chose it, with its arguments and under some rules.
class Choice {
 public:
  /// Reads `NAME[:key=value...]`. Throws an `Error` for an unknown name, key or value.
  explicit Choice(std::string_view text, Rules rules = {});

  /// The text as typed.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The value of `name=`, or else the text.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] const Promise& promise() const { return setup_.promise; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return setup_.warnings; }
  [[nodiscard]] const Support& support() const { return setup_.support; }
  [[nodiscard]] bool is_foreign() const { return algorithm_->is_foreign; }
  [[nodiscard]] bool has(Feature feature) const { return algorithm_->has(feature); }

  /// Makes `auto` pick an algorithm that has the feature. For another that lacks it, throws an
  /// `Error` which says that `purpose` is not supported, and by which algorithms it is.
  void require_if(bool is_needed, Feature feature, std::string_view purpose);

  /// The message of that `Error`, unless the algorithm has the feature.
  [[nodiscard]] std::optional<std::string> lack_of(Feature feature, std::string_view purpose) const;

  /// From now on, rules and maps on which paths cannot be pulled taut are refused.
  void expect_smoothing() { is_smoothed_ = true; }

  /// The name of the algorithm that runs on this map.
  [[nodiscard]] std::string_view resolved(const Grid& grid) const;

  /// Why it cannot run under its rules on a map with or without costs, and which algorithms can.
  [[nodiscard]] std::optional<std::string> refusal(bool has_costs) const;
  [[nodiscard]] std::optional<std::string> refusal(const Grid& grid) const;

  /// Throws the refusal as an `Error`, if there is one. The result does not refer to `grid`.
  [[nodiscard]] Prepared prepare(const Grid& grid, const PrepareOptions& options = {}) const;

 private:
  void read_argument(std::string_view assignment);
  [[nodiscard]] Prepared prepare_with_cache(const Grid& grid, const PrepareOptions& options) const;

  std::string text_;
  std::string label_;
  Rules rules_;
  const Algorithm* algorithm_;
  Arguments arguments_;
  Setup setup_;
  std::vector<Feature> needs_;
  bool is_smoothed_ = false;
};

/// Reads lists of choices with commas between them. Their labels must differ.
[[nodiscard]] std::vector<Choice> parse_choices(std::span<const std::string> lists, Rules rules);

}  // namespace gridpath
