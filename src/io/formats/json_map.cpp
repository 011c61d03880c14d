#include "formats/json_map.hpp"

#include <fmt/format.h>

#include <vector>

#include "files/text.hpp"
#include "formats/common/cell_reader.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/tiled/tiled_map.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

constexpr int row_depth = 2;

Error wrong_shape(std::string_view found) {
  return Error(fmt::format("expected an array of rows such as [[0,1],[0,0]], but found {}", found));
}

class JsonRows final : public JsonHandler {
 public:
  JsonRows(Cells cells, const Legend& legend)
      : reader_(cells, legend), map_{.cells = reader_.reading()} {}

  void on_begin(bool is_array) override {
    if (!is_array || ++depth_ > row_depth) {
      throw wrong_shape(is_array ? "an array in place of a cell" : "an object");
    }
    row_.clear();
  }

  void on_end() override {
    if (depth_-- == row_depth) {
      try {
        map_.add_row(row_);
      } catch (const Error& error) {
        throw Error(fmt::format("grid[{}]: {}", map_.grid.height(), error.what()));
      }
    } else if (map_.grid.height() == 0) {
      throw wrong_shape("no rows");
    }
  }

  void on_key(std::string_view) override {}

  void on_scalar(JsonScalar kind, std::string_view text) override {
    if (depth_ != row_depth) {
      throw wrong_shape(fmt::format("{} outside any row", quote(text)));
    }
    if (row_.size() == max_side) {
      throw fault_at_cell(fmt::format("a map has at most {} cells a side", max_side));
    }
    const std::string_view field = kind == JsonScalar::null ? "" : trim(text);
    const std::optional<double> cost = reader_.read(field);
    if (!cost) {
      throw fault_at_cell(reader_.error_for(field));
    }
    row_.push_back(*cost);
  }

  [[nodiscard]] LoadedMap finish() && {
    map_.notes = reader_.review();
    return std::move(map_);
  }

 private:
  /// Returns an error that names the current cell, since many JSON files are a single line.
  [[nodiscard]] Error fault_at_cell(std::string_view cause) const {
    return Error(fmt::format("grid[{}][{}]: {}", map_.grid.height(), row_.size(), cause));
  }

  CellReader reader_;
  int depth_ = 0;
  std::vector<double> row_;
  LoadedMap map_;
};

/// Hands the member `grid` to a reader of rows, and the rest to the reader of Tiled maps.
class MapObject final : public JsonHandler {
 public:
  MapObject(const Place& place, const ReadOptions& options)
      : options_(&options), place_(&place), tiled_(place, tiled::tree_filter()) {}

  void on_begin(bool is_array) override {
    has_layers_ |= depth_ == 1 && is_array && member_ == "layers";
    if (depth_++ == 1 && is_array && member_ == "grid") {
      start_rows();
    }
    listener_->on_begin(is_array);
  }

  void on_end() override {
    listener_->on_end();
    if (--depth_ == 1) {
      listener_ = &tiled_;
    }
  }

  void on_key(std::string_view key) override {
    if (depth_ == 1) {
      member_ = key;
    }
    // A top-level `grid` holds rows of cells, so it is hidden from the Tiled reader, which would
    // take it for a tile set's `grid`.
    listener_->on_key(depth_ == 1 && key == "grid" ? "" : key);
  }

  void on_scalar(JsonScalar kind, std::string_view text) override {
    if (depth_ == 1 && member_ == "cells") {
      take_cells(text);
    }
    listener_->on_scalar(kind, text);
  }

  [[nodiscard]] std::size_t longest_value() const override { return listener_->longest_value(); }

  LoadedMap finish() && {
    if (rows_.has_value() == has_layers_) {
      throw Error(
          "a JSON map is an array of rows, or an object with either 'grid' or Tiled's "
          "'layers'; from pandas, use to_json(orient='values'); for LDtk, give --map-format ldtk; "
          "a world is for simulate");
    }
    return rows_ ? std::move(*rows_).finish()
                 : tiled::map_of({place_->file, std::move(tiled_).finish()}, *options_);
  }

 private:
  void start_rows() {
    if (rows_) {
      throw Error("there is a second 'grid'; keep one map in a file");
    }
    listener_ = &rows_.emplace(options_->cells.value_or(cells_), options_->legend);
  }

  void take_cells(std::string_view text) {
    const std::optional<Cells> cells = from_name<Cells>(text);
    if (!cells) {
      throw Error(fmt::format("'cells' must be walls or costs, not {}", quote(text)));
    }
    if (rows_ && !options_->cells && *cells != cells_) {
      throw Error("'cells' comes too late; put it before 'grid', or give --cells");
    }
    cells_ = *cells;
  }

  const ReadOptions* options_;
  const Place* place_;
  TreeBuilder tiled_;
  bool has_layers_ = false;
  std::optional<JsonRows> rows_;
  JsonHandler* listener_ = &tiled_;
  Cells cells_ = Cells::walls;
  std::string member_;
  int depth_ = 0;
};

template <class Handler>
LoadedMap read_with(JsonReader& reader, Handler handler) {
  reader.read_document(handler);
  return std::move(handler).finish();
}

}  // namespace

LoadedMap read_json_map(InputFile& input, const ReadOptions& options) {
  JsonReader reader(input);
  if (reader.peek() == '{') {
    return read_with(reader, MapObject(reader.place(), options));
  }
  return read_with(reader, JsonRows(options.cells.value_or(Cells::walls), options.legend));
}

std::string write_json_map(const Grid& grid) {
  std::string text = grid.has_costs() ? "{\"schema\":1,\"cells\":\"costs\",\"grid\":[\n[" : "[\n[";
  append_number_rows(text, grid, ',', "],\n[");
  text += grid.has_costs() ? "]\n]}\n" : "]\n]\n";
  return text;
}

}  // namespace gridpath
