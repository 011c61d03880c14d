#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "formats/query_text.hpp"

namespace gridpath::cli {

[[nodiscard]] inline Option point_option(std::string name, std::optional<Point>& target,
                                         std::string help) {
  return {std::move(name), "X,Y", std::move(help),
          [&target](const std::string& text) { target = parse_point(text); }};
}

[[nodiscard]] inline Option points_option(std::string name, std::vector<Point>& target,
                                          std::string help) {
  return {.names = std::move(name),
          .value = "X,Y",
          .help = std::move(help),
          .set = [&target](const std::string& text) { target.push_back(parse_point(text)); },
          .repeats = true};
}

/// Adds the points of a file, if one is named.
inline void add_points(std::vector<Point>& points, const std::filesystem::path& file, Extent map,
                       const std::optional<Frame>& frame) {
  if (!file.empty()) {
    std::ranges::copy(read_points(file, map, frame), std::back_inserter(points));
  }
}

inline void require_one_stdin(const std::vector<std::filesystem::path>& inputs) {
  if (std::ranges::count(inputs, "-") > 1) {
    throw Error("two inputs cannot both come from stdin");
  }
}

}  // namespace gridpath::cli
