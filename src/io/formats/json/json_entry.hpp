#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/json/json_tree.hpp"
#include "grid/extent.hpp"

namespace gridpath {

/// Gives checked access to a value of a `JsonTree`. Its errors name the file, line and key.
class JsonEntry {
 public:
  JsonEntry(const JsonTree& tree, std::string name, const std::string& file)
      : tree_(&tree), name_(std::move(name)), file_(&file) {}

  [[nodiscard]] const JsonTree& tree() const { return *tree_; }
  [[nodiscard]] Place place() const { return {*file_, tree_->line}; }
  [[nodiscard]] const std::string& key() const { return tree_->key; }
  [[nodiscard]] FileError fault(std::string_view cause) const {
    return {place(), name_.empty() ? std::string(cause) : fmt::format("{}: {}", name_, cause)};
  }

  [[nodiscard]] std::vector<JsonEntry> items() const { return children(JsonTree::Shape::array); }
  [[nodiscard]] std::vector<JsonEntry> members() const { return children(JsonTree::Shape::object); }

  /// Returns this object's member `key`, or nothing if that is missing or null.
  [[nodiscard]] std::optional<JsonEntry> find(std::string_view key) const {
    require_shape(JsonTree::Shape::object);
    const auto member = std::ranges::find(tree_->children, key, &JsonTree::key);
    if (member == tree_->children.end() || entry_for(*member).is_null()) {
      return std::nullopt;
    }
    return entry_for(*member);
  }

  /// These return the member `key` as items, text or a number: empty or 0 if it is missing.
  [[nodiscard]] std::vector<JsonEntry> items_of(std::string_view key) const {
    const std::optional<JsonEntry> member = find(key);
    return member ? member->items() : std::vector<JsonEntry>();
  }
  [[nodiscard]] std::string_view text_of(std::string_view key) const {
    const std::optional<JsonEntry> member = find(key);
    return member ? std::string_view(member->tree_->text) : "";
  }
  [[nodiscard]] double number_of(std::string_view key) const {
    const std::optional<JsonEntry> member = find(key);
    return member ? member->number() : 0;
  }

  [[nodiscard]] JsonEntry at(std::string_view key) const {
    if (const std::optional<JsonEntry> member = find(key)) {
      return *member;
    }
    throw fault(fmt::format("the key '{}' is missing", key));
  }

  void allow_only(std::initializer_list<std::string_view> keys) const {
    for (const JsonEntry& member : members()) {
      if (std::ranges::count(keys, member.key()) == 0) {
        throw FileError(member.place(), fmt::format("{}: unknown key {}; the known ones are {}",
                                                    name_, quote(member.key()),
                                                    fmt::join(keys.begin(), keys.end(), ", ")));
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

  [[nodiscard]] double number() const {
    const std::optional<double> number = parse_number<double>(tree_->text);
    if (!number || !(std::abs(*number) <= 1e9)) {
      throw fault("expected a number of at most nine digits before its point");
    }
    return *number;
  }

  [[nodiscard]] Point point() const {
    if (tree_->shape != JsonTree::Shape::array || tree_->children.size() != 2) {
      throw fault("expected a cell such as [3, 4]");
    }
    return {items()[0].whole(0, max_side), items()[1].whole(0, max_side)};
  }

 private:
  void require_shape(JsonTree::Shape shape) const {
    if (tree_->shape != shape) {
      throw fault(shape == JsonTree::Shape::array ? "expected a list in [ ]"
                                                  : "expected an object in { }");
    }
  }

  [[nodiscard]] JsonEntry entry_for(const JsonTree& child) const {
    const std::string suffix = tree_->shape == JsonTree::Shape::array
                                   ? fmt::format("[{}]", &child - tree_->children.data())
                                   : (name_.empty() ? "" : ".") + printable(child.key);
    return {child, name_ + suffix, *file_};
  }

  [[nodiscard]] std::vector<JsonEntry> children(JsonTree::Shape shape) const {
    require_shape(shape);
    std::vector<JsonEntry> entries;
    entries.reserve(tree_->children.size());
    for (const JsonTree& child : tree_->children) {
      entries.push_back(entry_for(child));
    }
    return entries;
  }

  const JsonTree* tree_;
  std::string name_;
  const std::string* file_;
};

}  // namespace gridpath
