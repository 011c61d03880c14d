#include "formats/queries/given_paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "files/text.hpp"
#include "formats/json/json_reader.hpp"

namespace gridpath {
namespace {

using GivenCount = std::pair<std::string_view, std::optional<std::int64_t> GivenPath::*>;
constexpr auto given_counts = std::to_array<GivenCount>({{"time_ns", &GivenPath::time_ns},
                                                         {"expanded", &GivenPath::expanded},
                                                         {"generated", &GivenPath::generated},
                                                         {"prepare_ns", &GivenPath::prepare_ns},
                                                         {"index_bytes", &GivenPath::index_bytes}});
constexpr std::string_view answer_shape = R"(expected an object {"id":0,"path":[[x,y],...]})";
constexpr std::string_view path_shape = "'path' must be null or a list of points [x,y]";

/// Returns the number in `text`. Throws an `Error` about `what` unless it is from `low` to `high`.
double given_number(std::string_view what, std::string_view text, double low, double high) {
  const std::optional<double> value = parse_number<double>(trim(text));
  if (!value || std::isnan(*value)) {
    throw Error(fmt::format("{} must be a number, not {}", what, quote(text)));
  }
  if (*value < low || *value > high) {
    throw Error(fmt::format("{} must be from {:g} to {:g}, not {}", what, low, high, quote(text)));
  }
  return *value;
}

class GivenPathsHandler final : public JsonHandler {
 public:
  GivenPathsHandler(const Place& place, std::size_t rows, PointSpelling spelling)
      : place_(&place), rows_(rows), spelling_(spelling), paths_{.file = place.file} {}

  void on_begin(bool is_array) override {
    if (depth_ == 0 && is_array) {
      begin_list();
      return;
    }
    ++depth_;
    if (depth_ == 1) {
      answer_ = {.line = place_->line};
    } else if (key_ == "path") {
      begin_in_path(is_array);
    } else if (is_numeric_key()) {
      throw Error(fmt::format("'{}' must be a number", key_));
    }
  }

  void on_end() override {
    if (depth_ == 0) {
      is_in_list_ = false;
      return;
    }
    if (depth_ == point_depth && key_ == "path") {
      end_point();
    } else if (depth_ == 1) {
      end_answer();
    }
    --depth_;
  }

  void on_key(std::string_view key) override {
    if (depth_ == 1) {
      key_ = key;
      if ((key_ == "path" || is_numeric_key()) && !keys_.insert(key_).second) {
        throw Error(fmt::format("the answer has '{}' twice", key_));
      }
    } else if (key_ == "path") {
      if (key != "x" && key != "y") {
        throw Error(std::string(path_shape));
      }
      axis_ = key == "x" ? 0 : 1;
    }
  }

  void on_scalar(JsonScalar kind, std::string_view text) override {
    if (depth_ == 0) {
      throw Error(std::string(answer_shape));
    }
    if (depth_ == 1 && kind == JsonScalar::null) {
      return;
    }
    if (key_ == "path") {
      add_coordinate(text);
    } else if (depth_ == 1) {
      set_field(text);
    }
  }

  [[nodiscard]] GivenPaths finish() && {
    if (paths_.by_id.empty()) {
      throw FileError({paths_.file}, "the file holds no paths");
    }
    // One line too few would set every later path against the wrong row.
    if (!has_ids_ && paths_.by_id.size() != rows_) {
      throw FileError({paths_.file},
                      fmt::format("it has {} for {}; give each an 'id'",
                                  counted(paths_.by_id.size(), "answer"), counted(rows_, "row")));
    }
    return std::move(paths_);
  }

 private:
  static constexpr int point_depth = 3;

  [[nodiscard]] bool is_numeric_key() const {
    return key_ == "id" || key_ == "cost" ||
           std::ranges::count(given_counts, key_, &GivenCount::first) > 0;
  }

  void begin_list() {
    if (std::exchange(is_in_list_, true)) {
      throw Error(std::string(answer_shape));
    }
  }

  void begin_in_path(bool is_array) {
    if (depth_ > point_depth || (depth_ < point_depth && !is_array)) {
      throw Error(std::string(path_shape));
    }
    coordinates_ = {};
    axis_ = 0;
    is_swapped_ = is_array && spelling_.swap_xy;
  }

  void add_coordinate(std::string_view text) {
    if (depth_ != point_depth || axis_ >= coordinates_.size()) {
      throw Error(std::string(path_shape));
    }
    const double value =
        given_number("a coordinate", text, -1e8, 1e8) * (spelling_.in_plane ? 2 : 1);
    if (std::abs(value - std::round(value)) > 1e-6) {
      throw Error(fmt::format("the coordinate {} is {}", quote(text),
                              spelling_.in_plane
                                  ? "not on a corner or a centre of cells"
                                  : "no cell; for points of the plane, add --form plane"));
    }
    coordinates_[axis_++] = static_cast<int>(std::lround(value));
  }

  void end_point() {
    const std::optional<int> first = coordinates_[0];
    const std::optional<int> second = coordinates_[1];
    if (!first || !second) {
      throw Error(std::string(path_shape));
    }
    const Point point = is_swapped_ ? Point{*second, *first} : Point{*first, *second};
    if (answer_.points.empty() || answer_.points.back() != point) {
      answer_.points.push_back(point);
    }
  }

  void set_field(std::string_view text) {
    constexpr double most = 1e15;  // This is the largest number that results may hold.
    const auto* const count = std::ranges::find(given_counts, key_, &GivenCount::first);
    if (count != given_counts.end()) {
      answer_.*(count->second) = std::llround(given_number(quote(key_), text, 0, most));
    } else if (key_ == "cost") {
      answer_.cost = given_number("'cost'", text, -HUGE_VAL, HUGE_VAL);
    } else if (key_ == "algorithm") {
      set_algorithm(text);
    } else if (key_ == "id") {
      const double id = given_number("'id'", text, 0, most);
      if (id != std::floor(id)) {
        throw Error(fmt::format("'id' must be a whole number, not {}", quote(text)));
      }
      id_ = static_cast<std::size_t>(id);
    }
  }

  void set_algorithm(std::string_view name) {
    if (!paths_.algorithm.empty() && paths_.algorithm != name) {
      throw Error(fmt::format("the file has answers of both {} and {}; judge each apart",
                              quote(paths_.algorithm), quote(name)));
    }
    paths_.algorithm = name;
  }

  void end_answer() {
    if (!keys_.contains("path")) {
      throw Error("the answer has no 'path'; write null or [] if there is none");
    }
    if (std::exchange(has_ids_, id_.has_value()) != id_.has_value() && !paths_.by_id.empty()) {
      throw Error("some answers have an 'id' and some have none");
    }
    const std::size_t id = std::exchange(id_, std::nullopt).value_or(paths_.by_id.size());
    if (id >= rows_) {
      throw Error(
          fmt::format("there is no row with the id {}: the scenario has {}, and ids count from 0",
                      id, counted(rows_, "row")));
    }
    if (const auto earlier = paths_.by_id.find(id); earlier != paths_.by_id.end()) {
      throw Error(fmt::format("the id {} came before, on line {}", id, earlier->second.line));
    }
    paths_.by_id[id] = std::exchange(answer_, {});
    keys_.clear();
    key_.clear();
  }

  const Place* place_;
  std::size_t rows_;
  PointSpelling spelling_;
  GivenPaths paths_;
  bool has_ids_ = false;
  bool is_in_list_ = false;
  /// This counts the open objects and arrays, apart from a list of answers. It is 1 in an answer.
  int depth_ = 0;

  GivenPath answer_;
  std::optional<std::size_t> id_;
  std::string key_;
  std::set<std::string> keys_;

  std::array<std::optional<int>, 2> coordinates_;
  std::size_t axis_ = 0;
  bool is_swapped_ = false;
};

/// Throws a clearer error if parsing stopped at `Infinity` or `NaN`, which Python writes in JSON.
void explain_infinity(InputFile& input, const Place& place) {
  if (input.skip("nfinity") || input.skip("aN")) {
    throw FileError(place, "JSON has no Infinity or NaN; write null");
  }
}

}  // namespace

GivenPaths read_given_paths(const std::filesystem::path& path, std::size_t rows,
                            PointSpelling spelling) {
  InputFile input(path);
  JsonReader reader(input);
  if (reader.peek() && input.pending().substr(0, 4).find('\0') != std::string_view::npos) {
    throw FileError(reader.place(), not_utf8);
  }
  GivenPathsHandler handler(reader.place(), rows, spelling);
  try {
    while (reader.peek()) {
      reader.read_value(handler);
    }
  } catch (const FileError&) {
    explain_infinity(input, reader.place());
    throw;
  }
  return std::move(handler).finish();
}

}  // namespace gridpath
