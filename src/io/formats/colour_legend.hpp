#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/legend.hpp"

namespace gridpath {

/// A legend such as `#2266ff=5,#000=wall`, for the pixels of one picture.
class ColourLegend {
 public:
  using Rgb = std::array<int, 3>;

  /// It is empty unless the legend lists a colour or a number, and then throws an `Error` for any
  /// entry that is no colour.
  /// A pixel may miss a colour by `tolerance` in each of its parts.
  ColourLegend(const Legend& legend, int tolerance);

  [[nodiscard]] bool empty() const { return colours_.empty(); }
  /// For `count` pixels. Nothing if neither a colour nor `*` covers them.
  [[nodiscard]] std::optional<double> cost_of(Rgb colour, std::size_t count);
  /// Tells of listed colours that no pixel had, and of colours that nothing covered. Throws an
  /// `Error` if a listed colour only just misses one of the picture.
  void review(std::vector<std::string>& notes) const;

 private:
  struct Listed {
    Rgb colour;
    double cost;
    bool was_met = false;
    /// The first colour of the picture that is almost this one.
    std::optional<Rgb> near_miss;
  };

  std::vector<Listed> colours_;
  std::optional<double> fallback_;
  int tolerance_;
  std::size_t unlisted_ = 0;
  Rgb first_unlisted_{};
};

}  // namespace gridpath
