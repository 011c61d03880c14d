#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "gridpath/formats/json_reader.hpp"

namespace gridpath {

/// A JSON value that remembers its line, for small files that people write by hand.
struct JsonTree {
  enum class Shape : std::uint8_t { scalar, array, object };

  Shape shape = Shape::scalar;
  JsonScalar kind = JsonScalar::null;
  /// Of a scalar.
  std::string text;
  /// Within an object.
  std::string key;
  std::size_t line = 0;
  std::vector<JsonTree> children;
};

/// A key that an object has twice is an `Error`.
[[nodiscard]] JsonTree read_json_tree(const std::filesystem::path& path);

}  // namespace gridpath
