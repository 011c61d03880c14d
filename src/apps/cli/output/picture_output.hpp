#pragma once

#include <filesystem>
#include <string>

#include "draw/scene.hpp"
#include "grid/extent.hpp"

namespace gridpath::cli {

void require_picture_name(const std::filesystem::path& path);

[[nodiscard]] bool is_viewer_name(const std::filesystem::path& path);

/// Writes the kind of picture that the extension names. `-` is the terminal.
void write_picture(const Scene& scene, const std::filesystem::path& path);
void write_picture(const FieldScene& scene, const std::filesystem::path& path);

/// True if stdout is a terminal whose window can show a map of this size without shrinking.
[[nodiscard]] bool fits_terminal(Extent map);

}  // namespace gridpath::cli
