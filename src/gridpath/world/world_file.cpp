#include "gridpath/world/world_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "gridpath/formats/json_reader.hpp"
#include "gridpath/formats/json_tree.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

constexpr int latest_tick = 1'000'000'000;

/// A value of the file, with the name by which messages call it.
class FileEntry {
 public:
  FileEntry(const JsonTree& tree, std::string name, const std::string& file)
      : tree_(&tree), name_(std::move(name)), file_(&file) {}

  [[nodiscard]] Place place() const { return {*file_, tree_->line}; }
  [[nodiscard]] const std::string& key() const { return tree_->key; }
  [[nodiscard]] Error fault(std::string_view cause) const {
    return {place(), name_.empty() ? std::string(cause) : fmt::format("{}: {}", name_, cause)};
  }

  [[nodiscard]] std::vector<FileEntry> items() const {
    return children(JsonTree::Shape::array, "expected a list in [ ]");
  }
  [[nodiscard]] std::vector<FileEntry> members() const {
    return children(JsonTree::Shape::object, "expected an object in { }");
  }

  /// A null counts as missing.
  [[nodiscard]] std::optional<FileEntry> find(std::string_view key) const {
    for (const FileEntry& member : members()) {
      if (member.key() == key && !member.is_null()) {
        return member;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] FileEntry at(std::string_view key) const {
    if (const std::optional<FileEntry> member = find(key)) {
      return *member;
    }
    throw fault(fmt::format("the key '{}' is missing", key));
  }

  void allow_only(std::initializer_list<std::string_view> keys) const {
    for (const FileEntry& member : members()) {
      if (std::ranges::count(keys, member.key()) == 0) {
        throw Error(member.place(), fmt::format("{}: unknown key {}; the known ones are {}", name_,
                                                quote(member.key()), fmt::join(keys, ", ")));
      }
    }
  }

  [[nodiscard]] bool is_scalar() const { return tree_->shape == JsonTree::Shape::scalar; }
  [[nodiscard]] bool is_null() const { return is_scalar() && tree_->kind == JsonScalar::null; }

  [[nodiscard]] const std::string& text() const {
    if (!is_scalar() || tree_->text.empty()) {
      throw fault("expected a text or a number");
    }
    return tree_->text;
  }

  [[nodiscard]] int whole(int low, int high) const {
    const std::optional<double> number = parse_number<double>(tree_->text);
    if (!number || std::floor(*number) != *number || *number < low || *number > high) {
      throw fault(fmt::format("expected a whole number from {} to {}", low, high));
    }
    return static_cast<int>(*number);
  }

  [[nodiscard]] Point point() const {
    if (tree_->shape != JsonTree::Shape::array || tree_->children.size() != 2) {
      throw fault("expected a cell such as [3, 4]");
    }
    return {items()[0].whole(0, max_side), items()[1].whole(0, max_side)};
  }

 private:
  [[nodiscard]] std::vector<FileEntry> children(JsonTree::Shape shape,
                                                std::string_view complaint) const {
    if (tree_->shape != shape) {
      throw fault(complaint);
    }
    std::vector<FileEntry> entries;
    for (const JsonTree& child : tree_->children) {
      const std::string suffix = shape == JsonTree::Shape::array
                                     ? fmt::format("[{}]", entries.size())
                                     : (name_.empty() ? "" : ".") + child.key;
      entries.emplace_back(child, name_ + suffix, *file_);
    }
    return entries;
  }

  const JsonTree* tree_;
  std::string name_;
  const std::string* file_;
};

using UnitNumbers = std::map<std::string, std::size_t>;

UnitNumbers number_units(const std::vector<FileEntry>& units) {
  UnitNumbers numbers;
  for (const FileEntry& unit : units) {
    unit.allow_only({"name", "at", "goal", "chase", "within", "size"});
    if (const FileEntry name = unit.at("name");
        !numbers.emplace(name.text(), numbers.size()).second) {
      throw name.fault(fmt::format("two units are named {}", quote(name.text())));
    }
  }
  return numbers;
}

std::size_t unit_named(const FileEntry& name, const UnitNumbers& numbers) {
  if (!numbers.contains(name.text())) {
    throw name.fault(fmt::format("no unit is named {}", quote(name.text())));
  }
  return numbers.at(name.text());
}

UnitSpec read_unit(const FileEntry& entry, const UnitNumbers& numbers) {
  const std::optional<FileEntry> size = entry.find("size");
  UnitSpec unit{entry.at("name").text(), entry.at("at").point(),
                size ? size->whole(1, max_side) : 0};
  if (const std::optional<FileEntry> goal = entry.find("goal")) {
    unit.goal = goal->point();
  }
  if (const std::optional<FileEntry> chase = entry.find("chase")) {
    unit.quarry = unit_named(*chase, numbers);
    if (unit.goal || chase->text() == unit.name) {
      throw chase->fault(
          fmt::format("{} {}", quote(unit.name),
                      unit.goal ? "has a goal too; give one of the two" : "cannot chase itself"));
    }
  }
  if (const std::optional<FileEntry> within = entry.find("within")) {
    unit.range = within->whole(0, latest_tick);
    if (!unit.quarry) {
      throw within->fault("this needs 'chase'");
    }
  }
  return unit;
}

std::vector<Point> read_cells(const std::optional<FileEntry>& list) {
  std::vector<Point> cells;
  for (const FileEntry& cell : list ? list->items() : std::vector<FileEntry>()) {
    cells.push_back(cell.point());
  }
  return cells;
}

Event read_event(const FileEntry& entry, const UnitNumbers& numbers) {
  entry.allow_only({"tick", "every", "close", "open", "unit", "goal"});
  const std::optional<FileEntry> every = entry.find("every");
  Event event{entry.at("tick").whole(0, latest_tick), every ? every->whole(1, latest_tick) : 0,
              read_cells(entry.find("close")), read_cells(entry.find("open"))};
  if (entry.find("unit") || entry.find("goal")) {
    event.new_goal = {unit_named(entry.at("unit"), numbers), entry.at("goal").point()};
  } else if (!entry.find("close") && !entry.find("open")) {
    throw entry.fault("an event needs 'close', 'open', or 'unit' and 'goal'");
  }
  return event;
}

std::vector<WorldOption> read_options(const FileEntry& root) {
  constexpr auto own_keys = std::to_array<std::string_view>({"schema", "map", "units", "events"});
  std::vector<WorldOption> options;
  for (const FileEntry& member : root.members()) {
    if (std::ranges::count(own_keys, member.key()) == 0 && !member.is_null()) {
      options.push_back({member.key(), member.is_scalar() ? member.text() : "", member.place()});
    }
  }
  return options;
}

}  // namespace

WorldFile read_world_file(const std::filesystem::path& path) {
  const JsonTree tree = read_json_tree(path);
  const std::string file = path.string();
  const FileEntry root(tree, "", file);
  if (tree.shape != JsonTree::Shape::object) {
    throw root.fault("a world is an object with 'map' and 'units'");
  }
  if (const std::optional<FileEntry> schema = root.find("schema");
      schema && schema->text() != "1") {
    throw schema->fault(
        fmt::format("this version of gridpath reads schema 1, not {}", quote(schema->text())));
  }
  WorldFile world{.map = path.parent_path() / root.at("map").text(), .options = read_options(root)};
  const std::vector<FileEntry> units = root.at("units").items();
  if (units.empty()) {
    throw root.at("units").fault("there are none");
  }
  const UnitNumbers numbers = number_units(units);
  for (const FileEntry& unit : units) {
    world.units.push_back(read_unit(unit, numbers));
  }
  const std::optional<FileEntry> events = root.find("events");
  for (const FileEntry& event : events ? events->items() : std::vector<FileEntry>()) {
    world.events.push_back(read_event(event, numbers));
  }
  return world;
}

}  // namespace gridpath
