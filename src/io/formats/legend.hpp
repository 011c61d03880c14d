#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

/// A user's costs for map letters, tile ids or words, as in `S=3,W=wall,1-9=2,*=1`.
class Legend {
 public:
  /// Both ends are included.
  struct Range {
    double low;
    double high;
  };

  struct Entry {
    std::string value;
    double cost;
    /// For a number, or a range such as `1-100`.
    std::optional<Range> numbers;
    /// The codes of a range such as `A-P`.
    std::optional<Range> letters;

    [[nodiscard]] bool has_whole_number_in(Range range) const;
  };

  Legend() = default;
  /// Throws an `Error` for a malformed entry.
  explicit Legend(std::string_view text);
  /// Takes one more, such as `E=1`.
  void add(std::string_view entry);

  /// The cost listed for `value` itself. An entry in the same case wins over one in another, and
  /// numbers match by value.
  [[nodiscard]] std::optional<double> find(std::string_view value) const;
  /// The cost listed for `number`, or else for the narrowest range that holds it.
  [[nodiscard]] std::optional<double> find_number(double number) const;
  /// Whether an entry is that very number.
  [[nodiscard]] bool lists(double number) const;
  /// As `find_number`, for a letter or digit of a map that has one for each cell.
  [[nodiscard]] std::optional<double> find_letter(char letter) const;

  /// Throws an `Error` for the first entry but `*` that `can_match` denies. `reason` ends it.
  void require_each(const std::function<bool(const Entry&)>& can_match,
                    std::string_view reason) const;

  /// Whether it lists numbers or ranges of them, and nothing else but `*` or the empty cell.
  [[nodiscard]] bool is_of_numbers() const;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// The cost listed for `*`.
  [[nodiscard]] std::optional<double> fallback() const { return fallback_; }

 private:
  [[nodiscard]] std::optional<double> find_narrowest(std::optional<Range> Entry::* kind,
                                                     double point) const;

  std::vector<Entry> entries_;
  std::map<std::string, double, std::less<>> exact_;
  std::map<std::string, double, std::less<>> by_meaning_;
  std::optional<double> fallback_;
};

}  // namespace gridpath
