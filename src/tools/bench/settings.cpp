#include "bench/settings.hpp"

namespace gridpath {

void BenchSettings::choose(std::span<const std::string> algorithms, Spelling spell) {
  for (const std::string& text : algorithms) {
    AlgorithmChoice& choice = choices.emplace_back(text, rules, spell);
    if (query.smooth) {
      choice.expect_smoothing();
    }
  }
}

}  // namespace gridpath
