#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/algorithms.hpp"

namespace gridpath {

// NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.

/// This says which threads do parallel work. An index comes out the same on any number of them.
struct Workers {
  /// This is the number of threads, or 0 for one on each core. With 1, no thread is started.
  std::size_t count = 0;
  /// If this is set, the caller's job system runs the work in place of the library's threads. It
  /// must call `task(0)` up to `task(count - 1)`, at once or in any order, and return when all are
  /// done. No task throws.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)> run{};
};

/// A function of this type formats a setting for a message, such as "unit_size=2" in C++. `value`
/// is empty for an on/off switch, or if only the setting's name is wanted.
using Spelling = std::string (*)(std::string_view setting, std::string_view value);

/// Returns a setting as the C++ interface names it, such as "unit_size=2".
[[nodiscard]] std::string spell_as_member(std::string_view setting, std::string_view value);

/// This is a feature that the caller will use; see `PrepareOptions::needs`.
struct Need {
  Feature feature;
  /// This says what the feature is for. If not empty, it replaces the feature's name in an error.
  std::string purpose{};
};

/// These options say how a pathfinder's index is built. The pathfinder keeps the functions, and
/// calls them again whenever the map is prepared again.
struct PrepareOptions {
  /// Indexes that are slow to build are stored in this folder and loaded from it. That needs the
  /// library `gridpath::io`; with `gridpath::core` alone it throws an `Error`.
  std::filesystem::path cache{};
  /// If this is set, the constructor loads the index from these bytes, which
  /// `Pathfinder::save_index` gave for the same map, algorithm and rules. They need not outlive the
  /// constructor.
  std::optional<std::span<const std::byte>> index{};
  /// This is called with the share of a build that is done, from 0 to 1, on the thread that asked
  /// for the build. If it returns false, the build throws an `Error` of the kind `cancelled`.
  std::function<bool(double fraction)> on_progress{};
  /// This is called with each warning, such as that a damaged file in the cache is being replaced.
  std::function<void(std::string_view)> on_warning{};
  /// These threads build the index and compute `Pathfinder::matrix`.
  Workers workers{};
  /// "auto" picks an algorithm that has these features. A named algorithm that lacks one is refused
  /// by the constructor.
  std::vector<Need> needs{};
  /// If this is true, the constructor refuses rules and maps on which paths cannot be smoothed.
  bool smooths = false;
  /// If this is true, the index is not built until a call first needs it.
  bool is_lazy = false;
  /// This formats the names of settings in error messages, for a front end that renames them.
  Spelling spell = spell_as_member;
  /// This is about how many queries the caller will make, or 0 if that is not known. "auto" builds
  /// an index only if so many repay it.
  std::size_t expected_queries = 0;
};

// NOLINTEND(readability-redundant-member-init)

/// This says what it took to build or load an index.
struct Preparation {
  std::int64_t nanoseconds = 0;
  /// This is the memory that the index holds, if that is known.
  std::optional<std::size_t> bytes;
  /// True if the index was loaded and not built.
  bool cached = false;
};

}  // namespace gridpath
