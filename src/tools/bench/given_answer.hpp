#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "bench/query_runner.hpp"
#include "formats/queries/given_paths.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// This says how good another program's paths must be for `validate --promise` to accept them.
enum class GivenQuality : std::uint8_t { shortest, bounded, fewest_steps, none };

constexpr auto names_of(GivenQuality) {
  return std::to_array<std::string_view>({"shortest", "bounded", "fewest_steps", "none"});
}

enum class GivenForm : std::uint8_t { steps, any_angle, plane };

constexpr auto names_of(GivenForm) {
  return std::to_array<std::string_view>({"steps", "any-angle", "plane"});
}

/// This holds what the user of `validate` says about another program's file of paths.
struct PathsSettings {
  std::filesystem::path file;
  std::string name;
  std::optional<GivenQuality> promise;
  std::optional<double> bound;
  bool may_give_up = false;
  GivenForm form = GivenForm::steps;
  bool swap_xy = false;

  [[nodiscard]] PathForm path_form() const;
  /// Returns the guarantee that the paths must meet. Throws an `Error` if the settings conflict.
  [[nodiscard]] Promise full_promise() const;
  /// Throws an `Error` if paths of this form are not defined under these rules or on this grid.
  void require_support(Rules rules, const Grid& grid) const;
};

struct CheckedAnswer {
  Measurement measurement;
  Fault fault;
};

/// Checks an answer that came from a file, as a `QueryRunner` checks a solver's. A fault also names
/// its likely cause, such as x and y being swapped. The caller fills in the time.
[[nodiscard]] CheckedAnswer check_given_answer(const StepRules& rules, Query query,
                                               const GivenPath& given, PathForm form);

}  // namespace gridpath
