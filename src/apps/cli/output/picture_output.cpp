#include "cli/output/picture_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "cli/common/console.hpp"
#include "draw/pictures.hpp"
#include "draw/viewer_page.hpp"
#include "files/file_error.hpp"
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "support/names.hpp"

namespace gridpath::cli {
namespace {

enum class PictureFormat : std::uint8_t { svg, png, html };

constexpr auto names_of(PictureFormat) {
  return std::to_array<std::string_view>({".svg", ".png", ".html"});
}

std::optional<PictureFormat> picture_format(const std::filesystem::path& path) {
  return from_name<PictureFormat>(lowercase(path.extension().string()));
}

std::optional<Screen> terminal_screen() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
    return std::nullopt;
  }
  // A terminal that was never told its size reports 0.
  const Extent window =
      size.ws_col > 0 && size.ws_row > 0 ? Extent{size.ws_col, size.ws_row} : Extent{80, 24};
  return Screen{window, shows_colour(STDOUT_FILENO)};
}

}  // namespace

void require_picture_name(const std::filesystem::path& path) {
  if (path != "-" && !picture_format(path)) {
    throw FileError({path.string()},
                    fmt::format("the extension names no picture; use {}, or - for the terminal",
                                fmt::join(names_of(PictureFormat{}), ", ")));
  }
}

bool is_viewer_name(const std::filesystem::path& path) {
  return picture_format(path) == PictureFormat::html;
}

void write_picture(const Scene& scene, const std::filesystem::path& path) {
  require_picture_name(path);
  constexpr std::array painters{svg_picture, png_picture, search_page};
  const std::optional<PictureFormat> format = picture_format(path);
  write_file(path, format ? painters[static_cast<std::size_t>(*format)](scene)
                          : text_picture(scene, terminal_screen().value_or(Screen{})));
}

void write_picture(const FieldScene& scene, const std::filesystem::path& path) {
  constexpr std::array painters{field_svg, field_png, field_page};
  const std::optional<PictureFormat> format = picture_format(path);
  write_file(path, format ? painters[static_cast<std::size_t>(*format)](scene)
                          : field_text(scene, terminal_screen().value_or(Screen{})));
}

bool fits_terminal(Extent map) {
  const std::optional<Screen> screen = terminal_screen();
  return screen && screen->capacity().contains({map.width - 1, map.height - 1});
}

}  // namespace gridpath::cli
