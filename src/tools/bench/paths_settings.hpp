#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// What a plugin could promise.
enum class GivenQuality : std::uint8_t { shortest, bounded, fewest_steps, none };

constexpr auto names_of(GivenQuality) {
  return std::to_array<std::string_view>({"shortest", "bounded", "fewest_steps", "none"});
}

enum class GivenForm : std::uint8_t { steps, any_angle, plane };

constexpr auto names_of(GivenForm) {
  return std::to_array<std::string_view>({"steps", "any-angle", "plane"});
}

/// What a user says of another program's paths.
struct PathsSettings {
  std::filesystem::path file;
  std::string name;
  std::optional<GivenQuality> promise;
  std::optional<double> bound;
  bool may_give_up = false;
  GivenForm form = GivenForm::steps;
  bool swap_xy = false;

  [[nodiscard]] PathForm path_form() const;
  /// Throws an `Error` if the settings contradict each other.
  [[nodiscard]] Promise full_promise() const;
  /// Throws an `Error` if paths of this form have no meaning there.
  void require_support(Rules rules, const Grid& grid) const;
};

}  // namespace gridpath
