#include "testing/seeds.hpp"

#include <gtest/gtest.h>

#include <charconv>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace gridpath {
namespace {

std::string_view seed_text() {
  const char* const text = std::getenv("GRIDPATH_SEED");
  return text == nullptr || *text == '\0' ? "0" : text;
}

class SeedPrinter final : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Failed()) {
      std::cout << "To repeat it: GRIDPATH_SEED=" << seed_text() << '\n';
    }
  }
};

[[maybe_unused]] const bool is_seed_printer_added = [] {
  testing::UnitTest::GetInstance()->listeners().Append(new SeedPrinter);
  return true;
}();

}  // namespace

std::uint64_t test_seed(std::uint64_t usual) {
  const std::string_view text = seed_text();
  std::uint64_t chosen = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), chosen);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw std::invalid_argument("GRIDPATH_SEED is not a whole number: " + std::string(text));
  }
  // The multiplier keeps seeds far apart, since some tests count up from their seed.
  return usual + (chosen * 0x9e3779b97f4a7c15);
}

int cases_to_try(int usual) {
  return std::getenv("GRIDPATH_QUICK") == nullptr ? usual : (usual + 3) / 4;
}

}  // namespace gridpath
