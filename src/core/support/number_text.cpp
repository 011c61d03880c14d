// This file turns numbers into text and back, whatever locale the program has set.

#include "support/message.hpp"

#ifdef __EMSCRIPTEN__
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#else
#include <locale>
#include <sstream>
#endif

namespace gridpath {

#ifdef __EMSCRIPTEN__
// WebAssembly has only the C locale, and streams would make the module much larger.
template <class Number>
std::optional<Number> read_number(std::string_view text) {
  const std::string ended(text);
  char* end = nullptr;
  const double number = std::strtod(ended.c_str(), &end);
  const char* const letters = std::integral<Number> ? "+-0123456789" : "+-0123456789.eE";
  const bool is_valid = !text.empty() && text.find_first_not_of(letters) == text.npos &&
                        *end == 0 && std::abs(number) <= std::numeric_limits<Number>::max();
  return is_valid ? std::optional(static_cast<Number>(number)) : std::nullopt;
}

std::string text_of(double number, int digits) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, number);
  return text.data();
}
#else
template <class Number>
std::optional<Number> read_number(std::string_view text) {
  std::istringstream input{std::string(text)};
  input.imbue(std::locale::classic());
  Number number{};
  return input >> std::noskipws >> number && input.eof() ? std::optional(number) : std::nullopt;
}

std::string text_of(double number, int digits) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(digits);
  text << number;
  return text.str();
}
#endif

template std::optional<int> read_number(std::string_view);
template std::optional<double> read_number(std::string_view);

}  // namespace gridpath
