#pragma once

#include <filesystem>
#include <string>

#include "files/text.hpp"

namespace gridpath {

[[nodiscard]] inline bool has_gzip_name(const std::filesystem::path& path) {
  return lowercase(path.extension().string()) == ".gz";
}

/// Returns the extension that names a file's format, in lower case: `csv` for `a.CSV.gz`, and `tif`
/// for `a.tiff`.
[[nodiscard]] inline std::string format_extension(const std::filesystem::path& path) {
  const std::string extension =
      lowercase((has_gzip_name(path) ? path.stem() : path).extension().string()).erase(0, 1);
  return extension == "tiff" ? "tif" : extension;
}

/// Returns `path`, or that name with `.gz` added or removed if only such a file exists. A file may
/// have been compressed or unpacked since another file named it.
[[nodiscard]] inline std::filesystem::path as_stored(const std::filesystem::path& path) {
  const std::filesystem::path other = has_gzip_name(path)
                                          ? path.parent_path() / path.stem()
                                          : std::filesystem::path(path.string() + ".gz");
  std::error_code missing;
  return !exists(path, missing) && exists(other, missing) ? other : path;
}

}  // namespace gridpath
