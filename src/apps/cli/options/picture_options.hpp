#pragma once

#include <filesystem>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/options/values.hpp"
#include "draw/scene.hpp"

namespace gridpath::cli {

/// This holds `--draw` and `--trace`, with which `solve` shows its searches.
struct PictureOptions {
  std::filesystem::path picture;
  std::filesystem::path trace;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] bool are_wanted() const { return !picture.empty() || !trace.empty(); }
  /// Throws an `Error` if the picture's name has no known format or clashes with another file. It
  /// may share stdout with the command's `output` only if that output's `format` is text.
  void check_names(const std::filesystem::path& output, Format format) const;
  void write(const Scene& scene) const;
};

}  // namespace gridpath::cli
