#include "formats/json_rows.hpp"

#include <fmt/format.h>

#include "files/text.hpp"

namespace gridpath {
namespace {

constexpr int row_depth = 2;

Error wrong_shape(std::string_view found) {
  return Error(fmt::format("expected an array of rows such as [[0,1],[0,0]], but found {}", found));
}

}  // namespace

void JsonRows::on_begin(bool is_array) {
  if (!is_array || ++depth_ > row_depth) {
    throw wrong_shape(is_array ? "an array in place of a cell" : "an object");
  }
  row_.clear();
}

void JsonRows::on_end() {
  if (depth_-- == row_depth) {
    try {
      grid_.add_row(row_);
    } catch (const Error& error) {
      throw Error(fmt::format("grid[{}]: {}", grid_.height(), error.what()));
    }
  } else if (grid_.height() == 0) {
    throw wrong_shape("no rows");
  }
}

void JsonRows::on_scalar(JsonScalar kind, std::string_view text) {
  if (depth_ != row_depth) {
    throw wrong_shape(fmt::format("{} outside any row", quote(text)));
  }
  if (row_.size() == max_side) {
    throw fault_at_cell(fmt::format("a map has at most {} cells a side", max_side));
  }
  const std::string_view field = kind == JsonScalar::null ? "" : trim(text);
  const std::optional<double> cost = reader_.read(field);
  if (!cost) {
    throw fault_at_cell(reader_.complaint(field));
  }
  row_.push_back(*cost);
}

LoadedMap JsonRows::finish() && {
  return {.grid = std::move(grid_), .cells = reader_.reading(), .notes = reader_.review()};
}

/// Returns an error that names the current cell, since many JSON files are a single line.
Error JsonRows::fault_at_cell(std::string_view cause) const {
  return Error(fmt::format("grid[{}][{}]: {}", grid_.height(), row_.size(), cause));
}

}  // namespace gridpath
