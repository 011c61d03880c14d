#include "formats/common/rule_text.hpp"

namespace gridpath {
namespace {

double parse_rule_part(const Rule& rule, const RuleNumber& number, std::string_view text) {
  if (!rule.choices.empty()) {
    return static_cast<double>(parse_choice(rule.choices, text));
  }
  const std::string_view label = rule.numbers.size() > 1 ? number.label : "";
  return rule.is_whole ? parse_number_in(text, static_cast<int>(number.low),
                                         static_cast<int>(number.high), label)
                       : parse_number_in(text, number.low, number.high, label);
}

}  // namespace

std::string spell_as_flag(std::string_view setting, std::string_view value) {
  std::string flag = concat("--", setting, value.empty() ? "" : " ", value);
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
  const bool is_one = count == 1 || (rule.may_give_one && text.find(',') == std::string_view::npos);
  const std::vector<std::string_view> parts =
      is_one ? std::vector<std::string_view>(count, text) : split(text, ',');
  if (parts.size() != count) {
    throw Error(
        fmt::format("expected {} numbers {}, not {}", count, rule.placeholder, quote(text)));
  }
  for (std::size_t part = 0; part < count; ++part) {
    const RuleNumber& number = rule.numbers[part];
    number.set(rules, parse_rule_part(rule, number, parts[part]));
  }
}

std::vector<std::string> rule_options(Rules rules) {
  std::vector<std::string> words;
  for (const Rule& rule : rule_table()) {
    if (!rule.is_array && !rule.is_default_in(rules)) {
      words.push_back(concat(spell_as_flag(rule.name), "=", rule_text(rule, rules)));
    }
  }
  return words;
}

}  // namespace gridpath
