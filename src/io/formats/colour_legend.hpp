#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/legend.hpp"

namespace gridpath {

/// Gives the pixels of one picture their costs, by a legend such as `#2266ff=5,#000=wall`.
class ColourLegend {
 public:
  using Rgb = std::array<int, 3>;

  /// Takes the colours of `legend`, which a pixel may miss by `tolerance` in each channel. If the
  /// legend lists any colour or number, an entry that is no colour is an `Error`.
  ColourLegend(const Legend& legend, int tolerance);

  [[nodiscard]] bool empty() const { return colours_.empty(); }
  /// Returns the cost of `count` pixels of one colour, or nothing if no entry or `*` covers it.
  [[nodiscard]] std::optional<double> cost_of(Rgb colour, std::size_t count);
  /// Adds notes on listed colours that no pixel had, and on colours that nothing covered. Throws an
  /// `Error` if an unused listed colour only just misses one of the picture's.
  void review(std::vector<std::string>& notes) const;

 private:
  struct Listed {
    Rgb colour;
    double cost;
    bool was_met = false;
    /// This is the picture's first colour that is close to `colour` but does not match it.
    std::optional<Rgb> near_miss;
  };

  std::vector<Listed> colours_;
  std::optional<double> fallback_;
  int tolerance_;
  std::size_t unlisted_ = 0;
  Rgb first_unlisted_{};
};

}  // namespace gridpath
