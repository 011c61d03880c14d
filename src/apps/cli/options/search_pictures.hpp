#pragma once

#include <filesystem>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/options/values.hpp"
#include "draw/scene.hpp"

namespace gridpath::cli {

/// The options with which `solve` shows its searches.
struct SearchPictures {
  std::filesystem::path picture;
  std::filesystem::path trace;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] bool are_wanted() const { return !picture.empty() || !trace.empty(); }
  /// Throws an `Error` unless the picture has a place, which may be below the text on stdout.
  void check_names(const std::filesystem::path& output, Format format) const;
  void write(const Scene& scene) const;
};

}  // namespace gridpath::cli
