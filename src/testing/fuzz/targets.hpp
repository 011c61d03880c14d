#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath::fuzz {

/// A target is one reader to fuzz. It may throw an `Error`; any other failure is a bug.
struct Target {
  std::string_view name;
  std::function<void(std::string_view)> read;
  /// These are valid inputs from which the fuzzer starts.
  std::vector<std::string> seeds;
};

/// Returns all fuzz targets, which keep their files in the folder `scratch`.
[[nodiscard]] std::vector<Target> make_targets(const std::filesystem::path& scratch);

}  // namespace gridpath::fuzz
