#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/records.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "support/clock.hpp"
#include "support/names.hpp"

namespace gridpath {

/// A time above 11 days is refused, so that sums of times do not overflow.
inline constexpr Nanoseconds longest_recorded_time = 1'000'000'000'000'000;

/// This holds the fields of one record as text, whichever format they came from. A null is left
/// out, and a list repeats its key. Each getter throws an `Error` that names a missing or malformed
/// field.
class Fields {
 public:
  void clear() { size_ = 0; }
  void add(std::string_view key, std::string_view value);

  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const { return std::string(required(key)); }
  [[nodiscard]] std::string text_or_empty(std::string_view key) const {
    return std::string(find(key).value_or(""));
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] std::optional<std::uint64_t> hash(std::string_view key) const;
  [[nodiscard]] std::optional<double> cost(std::string_view key) const;

  template <class Integer>
  [[nodiscard]] Integer whole(std::string_view key, Integer low = 0,
                              Integer high = std::numeric_limits<Integer>::max()) const {
    std::string_view digits = required(key);
    digits.remove_suffix(digits.ends_with(".0") ? 2
                                                : 0);  // pandas adds ".0" in a column with gaps.
    const std::optional<Integer> value = parse_number<Integer>(digits);
    if (!value || *value < low || *value > high) {
      throw malformed(key);
    }
    return *value;
  }

  template <class Integer>
  [[nodiscard]] std::optional<Integer> whole_if_any(std::string_view key) const {
    return find(key) ? std::optional(whole<Integer>(key)) : std::nullopt;
  }

  [[nodiscard]] Nanoseconds time(std::string_view key) const {
    return whole<Nanoseconds>(key, 0, longest_recorded_time);
  }

  [[nodiscard]] std::optional<Nanoseconds> time_if_any(std::string_view key) const {
    return find(key) ? std::optional(time(key)) : std::nullopt;
  }

  template <Named Enum>
  [[nodiscard]] Enum named(std::string_view key) const {
    if (const std::optional<Enum> value = from_name<Enum>(required(key))) {
      return *value;
    }
    throw malformed(key);
  }

 private:
  [[nodiscard]] std::string_view required(std::string_view key) const;
  [[nodiscard]] Error malformed(std::string_view key) const;

  /// The first `size_` entries are the record's keys and values. The rest keep memory for reuse.
  std::vector<std::pair<std::string, std::string>> entries_;
  std::size_t size_ = 0;
};

/// Returns the `bench` or `mapf` record of this `type`, or nothing for an unknown type.
std::optional<Record> record_from(std::string_view type, const Fields& fields);

}  // namespace gridpath
