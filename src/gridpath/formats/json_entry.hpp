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

#include "gridpath/files/file_error.hpp"
#include "gridpath/files/text.hpp"
#include "gridpath/formats/json_reader.hpp"
#include "gridpath/formats/json_tree.hpp"
#include "gridpath/grid/extent.hpp"

namespace gridpath {

/// A value of a `JsonTree`, with the name by which messages call it.
class JsonEntry {
 public:
  JsonEntry(const JsonTree& tree, std::string name, const std::string& file)
      : tree_(&tree), name_(std::move(name)), file_(&file) {}

  [[nodiscard]] Place place() const { return {*file_, tree_->line}; }
  [[nodiscard]] const std::string& key() const { return tree_->key; }
  [[nodiscard]] FileError fault(std::string_view cause) const {
    return {place(), name_.empty() ? std::string(cause) : fmt::format("{}: {}", name_, cause)};
  }

  [[nodiscard]] std::vector<JsonEntry> items() const {
    return children(JsonTree::Shape::array, "expected a list in [ ]");
  }
  [[nodiscard]] std::vector<JsonEntry> members() const {
    return children(JsonTree::Shape::object, "expected an object in { }");
  }

  /// A null counts as missing.
  [[nodiscard]] std::optional<JsonEntry> find(std::string_view key) const {
    for (const JsonEntry& member : members()) {
      if (member.key() == key && !member.is_null()) {
        return member;
      }
    }
    return std::nullopt;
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

  [[nodiscard]] Point point() const {
    if (tree_->shape != JsonTree::Shape::array || tree_->children.size() != 2) {
      throw fault("expected a cell such as [3, 4]");
    }
    return {items()[0].whole(0, max_side), items()[1].whole(0, max_side)};
  }

 private:
  [[nodiscard]] std::vector<JsonEntry> children(JsonTree::Shape shape,
                                                std::string_view complaint) const {
    if (tree_->shape != shape) {
      throw fault(complaint);
    }
    std::vector<JsonEntry> entries;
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

}  // namespace gridpath
