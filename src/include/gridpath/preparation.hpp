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

/// The threads on which an index is built. It comes out the same on any number.
struct Workers {
  /// 0 is one for each core. With 1, no thread is started.
  std::size_t count = 0;
  /// A game's own job system, in place of threads of ours. It must call `task(0)` up to
  /// `task(count - 1)`, at once or in any order, and return when all are done. No task throws.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)> run{};
};

/// How messages write a setting. `value` is empty for a switch.
using Spelling = std::string (*)(std::string_view setting, std::string_view value);

/// Such as "unit_size=2".
[[nodiscard]] std::string spell_as_member(std::string_view setting, std::string_view value);

struct Need {
  Feature feature;
  /// What a refusal calls it, if not by the feature's name.
  std::string purpose{};
};

/// The functions are kept, and called again whenever the map is prepared again.
struct PrepareOptions {
  /// A folder in which slow indexes are kept and found again. The core alone opens no file.
  std::filesystem::path cache{};
  /// What `Pathfinder::save_index` gave for this map, algorithm and rules. Only the constructor
  /// reads it.
  std::optional<std::span<const std::byte>> index{};
  /// Hears what share of a build is done, from 0 to 1, on the thread that asked for it. It returns
  /// false to cancel.
  std::function<bool(double fraction)> on_progress{};
  /// Hears, for one, that a damaged file in the cache is being replaced.
  std::function<void(std::string_view)> on_warning{};
  Workers workers{};
  /// "auto" picks an algorithm that has these, and another that lacks one is refused at once.
  std::vector<Need> needs{};
  /// Refuses at once the rules and maps on which paths cannot be smoothed.
  bool smooths = false;
  /// Leaves the index to the first search that needs it.
  bool is_lazy = false;
  /// For a front end whose users know the settings by other names.
  Spelling spell = spell_as_member;
};

// NOLINTEND(readability-redundant-member-init)

/// How an index came to be.
struct Preparation {
  std::int64_t nanoseconds = 0;
  /// The memory that it holds, if that is known.
  std::optional<std::size_t> bytes;
  /// It was loaded, not built.
  bool cached = false;
};

}  // namespace gridpath
