#include "formats/json/json_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"

namespace gridpath {

void TreeBuilder::on_begin(bool is_array) {
  if (is_in_cells()) {
    throw Error(fmt::format("a layer's {} must be one flat array of numbers", filter_.cells_key));
  }
  if (drops_value()) {
    ++dropped_depth_;
    return;
  }
  open_.push_back(next(is_array ? JsonTree::Shape::array : JsonTree::Shape::object));
  keys_.emplace_back();
}

void TreeBuilder::on_end() {
  if (dropped_depth_ > 0) {
    --dropped_depth_;
    return;
  }
  JsonTree done = std::move(open_.back());
  open_.pop_back();
  keys_.pop_back();
  open_.back().children.push_back(std::move(done));
}

void TreeBuilder::on_key(std::string_view key) {
  if (dropped_depth_ > 0) {
    return;
  }
  // Keys that a map's author chose are never filtered out. In Tiled these are the keys inside a
  // property's value, and the property names that old versions wrote as keys.
  const bool is_users =
      open_.back().key == "properties" || std::ranges::any_of(open_, [](const JsonTree& outer) {
        return outer.key == "value" || outer.key == "tileproperties";
      });
  drops_member_ = !filter_.keys.empty() && !is_users && std::ranges::count(filter_.keys, key) == 0;
  key_ = drops_member_ ? "" : key;
  if (!drops_member_ && !keys_.back().insert(key_).second) {
    throw Error(fmt::format("the key {} is given twice", quote(key)));
  }
}

void TreeBuilder::on_scalar(JsonScalar kind, std::string_view text) {
  if (is_in_cells()) {
    add_cell(text);
    return;
  }
  if (drops_value()) {
    return;
  }
  if (open_.size() == 2 && (key_ == "width" || key_ == "height")) {
    (key_ == "width" ? extent_.width : extent_.height) =
        std::clamp(parse_number<int>(text).value_or(max_side), 1, max_side);
  }
  count_bytes(text.size());
  JsonTree& scalar = open_.back().children.emplace_back(next(JsonTree::Shape::scalar));
  scalar.kind = kind;
  scalar.text = text;
}

std::size_t TreeBuilder::longest_value() const {
  constexpr std::size_t letters_per_cell = 6;  // This fits four bytes in base64, with escapes.
  const bool cells_are_next = !key_.empty() && key_ == filter_.cells_key;
  return JsonHandler::longest_value() + (cells_are_next ? most_cells() * letters_per_cell : 0);
}

bool TreeBuilder::is_in_cells() const {
  const JsonTree& outer = open_.back();
  return outer.shape == JsonTree::Shape::array && !outer.key.empty() &&
         outer.key == filter_.cells_key;
}

bool TreeBuilder::drops_value() {
  const bool drops = std::exchange(drops_member_, false) || dropped_depth_ > 0;
  const std::size_t limit = drops ? filter_.most_dropped : max_tree_values;
  if (!filter_.keys.empty() && ++(drops ? dropped_ : kept_) > limit) {
    throw Error(
        fmt::format("the file has more than the limit of {} values besides its cells", limit));
  }
  return drops;
}

JsonTree TreeBuilder::next(JsonTree::Shape shape) {
  count_bytes(key_.size());
  return {.shape = shape, .key = std::exchange(key_, {}), .line = place_->line};
}

/// Returns the most cells that one array may hold. A chunk of an infinite map may exceed the map.
std::size_t TreeBuilder::most_cells() const {
  return std::max(extent_.cell_count(), std::size_t{1} << 16);
}

void TreeBuilder::add_cell(std::string_view text) {
  std::vector<std::uint32_t>& cells = open_.back().cells;
  const std::optional<std::uint32_t> cell =
      parse_number<std::uint32_t>(text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0)));
  if (!cell) {
    throw Error(fmt::format("{}[{}]: {} is no id of a tile or value; export the map again",
                            filter_.cells_key, cells.size(), quote(text)));
  }
  if (cells.size() >= most_cells()) {
    throw Error("the layer has more tiles than the map can have cells; export the map again");
  }
  count_bytes(sizeof(std::uint32_t));
  cells.push_back(*cell);
}

void TreeBuilder::count_bytes(std::size_t bytes) {
  constexpr std::size_t most_gigabytes = 3;
  bytes_ += bytes;
  if (bytes_ > (most_gigabytes << 30)) {
    throw Error(fmt::format("the file holds more than the limit of {} GiB", most_gigabytes));
  }
}

JsonTree read_json_tree(const std::filesystem::path& path) {
  InputFile input(path);
  return read_json_tree(input, {});
}

JsonTree read_json_tree(InputFile& input, TreeBuilder::Filter filter) {
  JsonReader reader(input);
  TreeBuilder builder(reader.place(), filter);
  reader.read_document(builder);
  return std::move(builder).finish();
}

}  // namespace gridpath
