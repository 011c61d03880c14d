#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace gridpath {

/// An enum that users read or type has an overload of `names_of` beside it, which returns its
/// names in the order of its values.
template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

template <Named Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <Named Enum>
[[nodiscard]] constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace gridpath
