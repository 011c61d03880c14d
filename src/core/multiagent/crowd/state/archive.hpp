#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "grid/grid.hpp"
#include "gridpath/error.hpp"

namespace gridpath::multiagent {

/// An archive writes values as bytes, or reads them back. A class lists its members once, in a
/// function `archive`, which serves both directions. Padding is never written, so equal values give
/// equal bytes.
class Archive {
 public:
  /// Makes an archive that writes.
  Archive() = default;
  /// Makes an archive that reads. It throws an `Error` if the bytes run out.
  explicit Archive(std::span<const std::byte> bytes) : unread_(bytes), is_reading_(true) {}

  [[nodiscard]] bool is_reading() const { return is_reading_; }
  [[nodiscard]] std::vector<std::byte>& written() { return written_; }

  template <class... Values>
  void operator()(Values&... values) {
    (pass(values), ...);
  }

  /// Writes the value and returns it, or returns the one that is read in its place.
  template <class Value>
  Value copy(Value value) {
    pass(value);
    return value;
  }

  /// Works as `copy` does, for the number of items that follow.
  std::size_t count(std::uint64_t items) {
    pass(items);
    require(!is_reading_ || items <= unread_.size());
    return items;
  }

  /// Passes the cells in which `grid` differs from `base`. To read them, the two must be equal.
  void differences(Grid& grid, const Grid& base) {
    std::vector<std::pair<Point, double>> cells;
    for (int y = 0; y < base.height() && !is_reading_; ++y) {
      for (int x = 0; x < base.width(); ++x) {
        if (grid.cost({x, y}) != base.cost({x, y})) {
          cells.emplace_back(Point{x, y}, grid.cost({x, y}));
        }
      }
    }
    pass(cells);
    for (const auto& [cell, cost] : std::span(cells).first(is_reading_ ? cells.size() : 0)) {
      grid.set_cost(cell, cost);
    }
  }

  static void require(bool is_sound) {
    if (!is_sound) {
      throw Error("the saved crowd is damaged");
    }
  }

 private:
  template <class Value>
  static constexpr bool is_plain =
      std::is_arithmetic_v<Value> || std::has_unique_object_representations_v<Value>;

  template <class Value>
  void pass(std::optional<Value>& value) {
    if (!copy(value.has_value())) {
      value.reset();
    } else {
      pass(value ? *value : value.emplace());
    }
  }

  template <class First, class Second>
  void pass(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <class Value>
  void pass(Value& value) {
    if constexpr (requires { value.archive(*this); }) {
      value.archive(*this);
    } else if constexpr (is_plain<Value>) {
      pass_bytes(&value, sizeof value);
    } else {
      if constexpr (requires { value.resize(0); }) {
        value.resize(count(value.size()));
      }
      using Item = std::ranges::range_value_t<Value>;
      if constexpr (is_plain<Item>) {
        pass_bytes(value.data(), value.size() * sizeof(Item));
      } else {
        for (Item& item : value) {
          pass(item);
        }
      }
    }
  }

  void pass_bytes(void* data, std::size_t size) {
    const std::span bytes(static_cast<std::byte*>(data), size);
    if (is_reading_) {
      require(size <= unread_.size());
      std::ranges::copy(unread_.first(size), bytes.begin());
      unread_ = unread_.subspan(size);
    } else {
      written_.resize(written_.size() + size);
      std::ranges::copy(bytes, written_.end() - std::ssize(bytes));
    }
  }

  std::vector<std::byte> written_;
  std::span<const std::byte> unread_;
  bool is_reading_ = false;
};

}  // namespace gridpath::multiagent
