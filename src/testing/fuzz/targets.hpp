#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath::fuzz {

/// A reader under test. It may throw an `Error`; anything else that stops it is a finding.
struct Target {
  std::string_view name;
  std::function<void(std::string_view)> read;
  /// Valid inputs to start from.
  std::vector<std::string> seeds;
};

/// They keep their files in the folder `scratch`.
[[nodiscard]] std::vector<Target> make_targets(const std::filesystem::path& scratch);

}  // namespace gridpath::fuzz
