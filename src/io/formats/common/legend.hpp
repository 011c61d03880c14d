#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

/// Holds a user's costs for map letters, tile ids or words, as in `S=3,W=wall,1-9=2,*=1`.
class Legend {
 public:
  /// A range includes both of its ends.
  struct Range {
    double low;
    double high;
  };

  struct Entry {
    std::string value;
    double cost;
    /// If the entry is for a number or a range such as `1-100`, this holds its lowest and highest.
    std::optional<Range> numbers;
    /// This holds the character codes if the value is a range of letters such as `A-P`.
    std::optional<Range> letters;

    [[nodiscard]] bool has_whole_number_in(Range range) const;
  };

  Legend() = default;
  /// Parses entries with commas between them. Throws an `Error` for a malformed one.
  explicit Legend(std::string_view text);
  /// Adds one entry, such as `E=1`.
  void add(std::string_view entry);

  /// Returns the cost listed for `value` itself. An entry in the same letter case wins over one in
  /// another, and numbers match by value.
  [[nodiscard]] std::optional<double> find(std::string_view value) const;
  /// Returns the cost listed for `number`, or else for the narrowest range that holds it.
  [[nodiscard]] std::optional<double> find_number(double number) const;
  /// True if an entry is exactly `number`, and not just a range that holds it.
  [[nodiscard]] bool lists(double number) const;
  /// Returns the cost listed for a letter or digit, or else for the narrowest range that holds it.
  [[nodiscard]] std::optional<double> find_letter(char letter) const;

  /// Throws an `Error` that ends in `reason` if `can_match` is false for any entry other than `*`.
  void require_each(const std::function<bool(const Entry&)>& can_match,
                    std::string_view reason) const;

  /// True if the legend lists numbers or their ranges, and nothing else but `*` or the empty cell.
  [[nodiscard]] bool is_of_numbers() const;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Returns the cost listed for `*`, which covers all values that are not listed.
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
