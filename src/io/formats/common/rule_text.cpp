#include "formats/common/rule_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

double parse_rule_choice(const Rule& rule, std::string_view text) {
  const auto choice = std::ranges::find(rule.choices, text);
  if (choice == rule.choices.end()) {
    throw Error(fmt::format("expected {}, not {}", fmt::join(rule.choices, "|"), quote(text)));
  }
  return static_cast<double>(choice - rule.choices.begin());
}

double parse_rule_number(const Rule& rule, const RuleNumber& number, std::string_view text) {
  const std::optional<double> value = parse_number<double>(trim(text));
  if (value && *value >= number.low && *value <= number.high &&
      (!rule.is_whole || parse_number<int>(trim(text)))) {
    return *value;
  }
  throw Error(fmt::format(
      "expected a {}number from {} to {}{}, not {}", rule.is_whole ? "whole " : "", number.low,
      number.high, rule.numbers.size() > 1 ? concat(" as ", number.label) : "", quote(text)));
}

}  // namespace

std::string flag_of(const Rule& rule) {
  std::string flag = concat("--", rule.name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string rule_text(const Rule& rule, Rules rules) {
  if (!rule.choices.empty()) {
    return std::string(rule.choices[rule.choice_in(rules)]);
  }
  std::string text;
  for (const RuleNumber& number : rule.numbers) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", number.get(rules));
  }
  return text;
}

void parse_rule(const Rule& rule, std::string_view text, Rules& rules) {
  const std::size_t count = rule.numbers.size();
  const std::vector<std::string_view> parts = count == 1 ? std::vector{text} : split(text, ',');
  if (parts.size() != count) {
    throw Error(
        fmt::format("expected {} numbers {}, not {}", count, rule.placeholder, quote(text)));
  }
  for (std::size_t part = 0; part < count; ++part) {
    const RuleNumber& number = rule.numbers[part];
    number.set(rules, rule.choices.empty() ? parse_rule_number(rule, number, parts[part])
                                           : parse_rule_choice(rule, parts[part]));
  }
}

std::vector<std::string> rule_options(Rules rules) {
  std::vector<std::string> words;
  for (const Rule& rule : rule_table()) {
    if (!rule.is_default_in(rules)) {
      words.push_back(concat(flag_of(rule), "=", rule_text(rule, rules)));
    }
  }
  return words;
}

}  // namespace gridpath
