#include "gridpath/formats/tile_layer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "gridpath/error.hpp"
#include "gridpath/files/base64.hpp"
#include "gridpath/files/inflater.hpp"
#include "gridpath/files/text.hpp"

namespace gridpath {
namespace {

/// The empty cell is 0 here and -1 in Tiled's CSV. A legend may call it either.
double cost_of_empty_cell(const Legend& legend) {
  return legend.find_number(0).value_or(legend.find("-1").value_or(1));
}

void require_tile_ids(const Legend& legend) {
  legend.require_each(
      [&](const Legend::Entry& entry) {
        return entry.has_whole_number_in({0, tile_id_mask}) ||
               (entry.has_whole_number_in({-1, -1}) && entry.cost == cost_of_empty_cell(legend));
      },
      "in Tiled's JSON 0 is the empty cell, and tiles have ids from 1, without their flips");
}

/// Turns a stream of tile ids into rows.
class TileRows {
 public:
  TileRows(Extent extent, const Legend& legend) : extent_(extent), legend_(&legend) {}

  void add(std::uint32_t flagged_id) {
    if (grid_.height() == extent_.height) {
      throw wrong_count("more");
    }
    row_.push_back(cost_of(flagged_id & tile_id_mask));
    if (std::ssize(row_) == extent_.width) {
      grid_.add_row(row_);
      row_.clear();
    }
  }

  /// An id is four bytes, the lowest first.
  void add_bytes(std::string_view bytes) {
    for (const unsigned char byte : bytes) {
      word_ = (word_ >> 8) | (std::uint32_t{byte} << 24);
      if (++byte_count_ % sizeof word_ == 0) {
        add(word_);
      }
    }
  }

  Grid finish() && {
    if (grid_.height() < extent_.height) {
      throw wrong_count("less");
    }
    if (byte_count_ % sizeof word_ != 0) {
      throw wrong_count("more");
    }
    return std::move(grid_);
  }

 private:
  double cost_of(std::uint32_t id) {
    const auto [entry, is_new] = costs_.try_emplace(id);
    if (is_new) {
      entry->second = id == 0
                          ? cost_of_empty_cell(*legend_)
                          : legend_->find_number(id).value_or(legend_->fallback().value_or(wall));
    }
    return entry->second;
  }

  [[nodiscard]] Error wrong_count(std::string_view comparison) const {
    return Error(fmt::format("there is {} data than {}x{} tiles need; export the map again",
                             comparison, extent_.width, extent_.height));
  }

  Extent extent_;
  const Legend* legend_;
  std::unordered_map<std::uint32_t, double> costs_;
  std::uint32_t word_ = 0;
  std::size_t byte_count_ = 0;
  std::vector<double> row_;
  Grid grid_;
};

void add_unpacked(std::string_view packed, TileRows& rows) {
  Inflater inflater;
  std::array<char, 1 << 14> block{};
  while (const std::size_t size = inflater.unpack(packed, block)) {
    rows.add_bytes({block.data(), size});
  }
  inflater.require_whole();
}

void add_encoded(const TileLayer& layer, TileRows& rows) {
  const std::optional<std::string> bytes = decode_base64(layer.base64);
  if (!bytes) {
    throw Error("the data is text but not base64; export the map again");
  }
  if (layer.compression.empty()) {
    rows.add_bytes(*bytes);
  } else if (layer.compression == "zlib" || layer.compression == "gzip") {
    add_unpacked(*bytes, rows);
  } else {
    throw Error(fmt::format(
        "compression {} is not supported; set the map's tile layer format to CSV, zlib or gzip",
        quote(layer.compression)));
  }
}

}  // namespace

Grid grid_of(const TileLayer& layer, const Legend& legend) {
  require_valid(layer.extent);
  require_tile_ids(legend);
  TileRows rows(layer.extent, legend);
  for (const std::uint32_t id : layer.ids) {
    rows.add(id);
  }
  if (!layer.base64.empty()) {
    add_encoded(layer, rows);
  }
  return std::move(rows).finish();
}

}  // namespace gridpath
