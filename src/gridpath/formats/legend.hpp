#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gridpath {

/// A user's costs for map letters, tile ids or words, as in `S=3,W=wall,*=1`.
class Legend {
 public:
  Legend() = default;
  /// Throws an `Error` for a malformed entry.
  explicit Legend(std::string_view text);

  /// The cost listed for `value`. An entry in the same case wins over one in another, and numbers
  /// match by value.
  [[nodiscard]] std::optional<double> find(std::string_view value) const;

  [[nodiscard]] bool empty() const { return exact_.empty(); }

  /// The cost listed for `*`.
  [[nodiscard]] std::optional<double> fallback() const { return fallback_; }

 private:
  void add(std::string_view entry);

  std::map<std::string, double, std::less<>> exact_;
  std::map<std::string, double, std::less<>> by_meaning_;
  std::optional<double> fallback_;
};

}  // namespace gridpath
