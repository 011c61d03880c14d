#pragma once

#include <filesystem>

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

/// The place in a cache folder for one algorithm's index of one map.
class CacheEntry {
 public:
  CacheEntry(const std::filesystem::path& folder, std::string_view algorithm,
             const Arguments& arguments, const Grid& grid, Rules rules);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool exists() const;

  /// Throws an `Error` unless the file is whole, and was made from the same things.
  [[nodiscard]] std::unique_ptr<Index> load(const Setup& setup, const Grid& grid,
                                            Rules rules) const;

  /// Makes the folder, and throws an `Error` if files cannot be written there.
  void require_writable() const;

  /// Another process sees the old file or the new one, never a part.
  void store(const Index& index) const;

 private:
  std::string subject_;
  std::filesystem::path path_;
};

}  // namespace gridpath
