#include "report/record_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <span>

#include "formats/cell_reader.hpp"

namespace gridpath {

void Fields::add(std::string_view key, std::string_view value) {
  constexpr std::size_t max_fields = 100'000;
  if (size_ == max_fields) {
    throw Error("the record has too many fields to be a result of bench");
  }
  if (size_ == entries_.size()) {
    entries_.emplace_back();
  }
  entries_[size_].first = key;
  entries_[size_++].second = value;
}

std::optional<std::string_view> Fields::find(std::string_view key) const {
  for (const auto& [name, value] : std::span(entries_).first(size_)) {
    if (name == key) {
      return value;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Fields::list(std::string_view key) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : std::span(entries_).first(size_)) {
    if (name == key) {
      values.push_back(value);
    }
  }
  return values;
}

bool Fields::flag(std::string_view key) const {
  const std::string word = lowercase(find(key).value_or("false"));
  if (word != "true" && word != "false") {
    throw malformed(key);
  }
  return word == "true";
}

std::optional<std::uint64_t> Fields::hash(std::string_view key) const {
  const std::optional<std::string_view> digits = find(key);
  if (!digits) {
    return std::nullopt;
  }
  std::uint64_t value = 0;
  const char* const end = digits->data() + digits->size();
  if (std::from_chars(digits->data(), end, value, 16).ptr != end) {
    throw malformed(key);
  }
  return value;
}

std::optional<double> Fields::cost(std::string_view key) const {
  const std::optional<std::string_view> digits = find(key);
  const std::optional<double> value = digits ? parse_field_number(*digits) : std::nullopt;
  if (digits && !(value && std::isfinite(*value))) {
    throw malformed(key);
  }
  return value;
}

std::string_view Fields::required(std::string_view key) const {
  if (const std::optional<std::string_view> value = find(key)) {
    return *value;
  }
  throw Error(fmt::format("the record has no '{}', so it is not a whole result of bench", key));
}

Error Fields::malformed(std::string_view key) const {
  return Error(fmt::format("{} is not a valid '{}'", quote(required(key)), key));
}

}  // namespace gridpath
