#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "algorithms/common/algorithm.hpp"
#include "gridpath/error.hpp"
#include "search/index_file.hpp"
#include "support/message.hpp"

namespace gridpath::hub {

inline constexpr double megabyte = 1e6;
/// This many bytes are the default of `hub`'s parameter `memory`.
inline constexpr std::size_t default_memory = 1'024'000'000;

/// Returns `bytes` as a size, limited to half of what the machine can address.
[[nodiscard]] inline std::size_t as_size(double bytes) {
  return static_cast<std::size_t>(std::min(bytes, static_cast<double>(PTRDIFF_MAX)));
}

/// Returns the algorithm's parameter `memory` in bytes. Throws an `Error` if it is out of range.
[[nodiscard]] inline std::size_t memory_argument(const Arguments& arguments) {
  constexpr double max_megabytes = 16'000;  // Indices into the tables have 32 bits.
  return as_size(megabyte * number_argument(arguments, "memory", 0.0, max_megabytes));
}

/// Returns the error for an index of `algorithm` that needs `needed` bytes but may use only
/// `memory`. `how_much` is a qualifier such as "about", and `other_algorithm` is suggested instead.
[[nodiscard]] inline Error too_little(std::size_t memory, std::string_view how_much,
                                      std::size_t needed, std::string_view other_algorithm,
                                      std::string_view algorithm = "hub") {
  const double megabytes = std::ceil(static_cast<double>(needed) / megabyte);
  return Error(concat(algorithm, " needs ", how_much, " ", megabytes,
                      " MB for this map, and memory is ", static_cast<double>(memory) / megabyte,
                      "; write ", algorithm, ":memory=", megabytes, ", or use ", other_algorithm),
               ErrorKind::too_large);
}

template <class... T>
void read_arrays(IndexReader& reader, PageArray<T>&... arrays) {
  ((arrays = reader.read<T>()), ...);
}

template <class... T>
void write_arrays(IndexWriter& writer, const PageArray<T>&... arrays) {
  (writer.write(arrays), ...);
}

}  // namespace gridpath::hub
