#include "formats/raster/raster_cells.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "gridpath/error.hpp"

namespace gridpath {

RasterCells::RasterCells(const ReadOptions& options, std::string mark)
    : legend_(&options.legend),
      reader_(options.cells.value_or(Cells::costs), options.legend, ThousandsMark::none),
      keeps_valid_costs_(options.legend.empty() && options.cells != Cells::walls),
      mark_(std::move(mark)),
      mark_number_(parse_field_number(mark_).value_or(NAN)) {}

bool RasterCells::is_missing(double number) const {
  // A number that could be a cost must match in all the digits of a float.
  if (std::abs(mark_number_) > max_cell_cost) {
    return number == mark_number_ ||
           (std::abs(number) > max_cell_cost && std::abs((number / mark_number_) - 1) < 1e-5);
  }
  return std::abs(number) < 2 * max_cell_cost &&
         static_cast<float>(number) == static_cast<float>(mark_number_);
}

double RasterCells::cost_of_missing(std::string_view word) const {
  for (const std::string_view name : {word, std::string_view(mark_)}) {
    if (const std::optional<double> cost = legend_->find(name); cost && name != "*") {
      return *cost;
    }
  }
  return reader_.reading() == Cells::heights ? std::nan("") : wall;
}

double RasterCells::look_up(double value) {
  if (value != last_value_) {
    const std::optional<double> cost = reader_.read_number(value);
    if (!cost) {
      throw Error(reader_.error_for(fmt::format("{}", value)));
    }
    const bool is_unlisted =
        value <= 0 && reader_.reading() == Cells::costs && !legend_->find_number(value);
    if (is_unlisted && value == 0) {
      throw Error(
          "a cost of 0 is free ground in GIS tools and a wall in gridpath; say which with "
          "--legend '0=0.001' or --legend '0=wall'");
    }
    last_value_ = value;
    last_cost_ = *cost;
    was_negative_ = is_unlisted && *cost == wall;
  }
  negative_cells_ += was_negative_ ? 1 : 0;
  return last_cost_;
}

std::vector<std::string> RasterCells::review() const {
  std::vector<std::string> notes = reader_.review();
  if (negative_cells_ > 0) {
    notes.push_back(fmt::format("{} below 0 read as walls", counted(negative_cells_, "cell")));
  }
  return notes;
}

}  // namespace gridpath
