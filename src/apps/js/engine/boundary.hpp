#pragma once

// The exported functions take only numbers, and each array as its address and its length. They
// return an error code, and leave what they have to say in `reply`. package/engine.js calls them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "c/boundary.hpp"

/// Emscripten exports each function that is marked as used.
#define GRIDPATH_EXPORT extern "C" [[gnu::used]]

// The package defines these functions.
extern "C" {
[[clang::import_name("on_progress")]] bool js_on_progress(double fraction);
[[clang::import_name("on_reach")]] void js_on_reach(int x, int y, int parent_x, int parent_y,
                                                    double g, double h);
[[clang::import_name("on_expand")]] void js_on_expand(int x, int y);
}

namespace gridpath::js {

/// This holds the result of the last call, which is a number, an address or an array.
struct Reply {
  double number = 0;
  const void* bytes = nullptr;
  std::size_t size = 0;
};

inline Reply reply;

/// Sets the reply to a copy of the bytes, which lasts until the next such call.
void reply_with_copy(std::span<const std::byte> bytes);

template <class Value>
void set_reply(Value&& value) {
  if constexpr (std::is_pointer_v<Value>) {
    reply.number = static_cast<double>(reinterpret_cast<std::uintptr_t>(value));
  } else if constexpr (std::is_arithmetic_v<Value>) {
    reply.number = static_cast<double>(value);
  } else if constexpr (std::ranges::borrowed_range<Value>) {
    reply.bytes = std::data(value);
    reply.size = std::span(value).size_bytes();
  } else {
    reply_with_copy(std::as_bytes(std::span(value)));
  }
}

/// Runs `call`, and makes the reply of what it returns. An exception becomes an error code.
template <class Call>
gridpath_code answer(Call call) noexcept {
  return c::guarded([&] {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
    } else {
      set_reply(call());
    }
  });
}

/// Returns a list of no cell or one cell.
inline std::vector<Point> list_of(std::optional<Point> cell) {
  return cell ? std::vector{*cell} : std::vector<Point>{};
}

/// Returns the cells of an array that holds x and y by turns.
inline std::span<const Point> cells_of(const int* numbers, std::size_t count) {
  return {reinterpret_cast<const Point*>(numbers), count / 2};
}

/// Returns the links of an array that holds x1, y1, x2, y2, cost and both for each.
[[nodiscard]] std::vector<Link> links_of(const double* numbers, std::size_t count);

/// Returns a limit on expansions, for which JavaScript gives infinity if there is none.
inline std::uint64_t budget_of(double limit) {
  return limit < 0x1p63 ? static_cast<std::uint64_t>(limit) : UINT64_MAX;
}

/// Returns a view of costs that are bytes, floats or doubles, as `cell_bytes` says.
[[nodiscard]] GridView view_of(const void* costs, int cell_bytes, int width, int height);

/// Returns a setting as the package names it, such as "unitSize: 2".
[[nodiscard]] std::string spell_as_option(std::string_view setting, std::string_view value);

/// The package fills this in, one rule at a time, before it makes a pathfinder or a crowd.
struct GivenRules {
  Rules rules;
  std::optional<Elevation> elevation;
  std::optional<Links> links;
};

}  // namespace gridpath::js
