#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/names.hpp"

namespace gridpath::cli {

/// This is a list of file extensions in lower case, without their dots.
using Extensions = std::vector<std::string>;

/// Returns the extension of a format as `--format` names it: `md` for `markdown`, for example.
[[nodiscard]] std::string_view extension_of(std::string_view format);

template <Named Enum>
[[nodiscard]] Extensions extensions_of() {
  Extensions extensions;
  for (const std::string_view format : names_of(Enum{})) {
    extensions.emplace_back(extension_of(format));
  }
  return extensions;
}

[[nodiscard]] Extensions map_extensions();

/// Throws an `Error` if the extension names a well-known format that is not among `writable`. Other
/// extensions, such as `.txt` and `.out`, promise nothing about the contents. If the command
/// `can_draw`, the error for a picture's extension points to --draw.
void require_writable_format(const std::filesystem::path& output, const Extensions& writable,
                             bool can_draw = false);

}  // namespace gridpath::cli
