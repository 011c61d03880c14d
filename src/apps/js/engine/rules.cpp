#include "grid/rules.hpp"

#include "js/engine/boundary.hpp"
#include "support/names.hpp"

namespace gridpath::js {
namespace {

/// Returns the parts, with `separator` after each.
std::string joined(const std::vector<std::string>& parts, char separator) {
  std::string text;
  for (const std::string& part : parts) {
    text.append(part).push_back(separator);
  }
  return text;
}

}  // namespace

/// Replies with a line for each rule, whose parts between tabs are those of `Rule` in rules.js.
GRIDPATH_EXPORT gridpath_code rules_table() {
  return answer([] {
    std::string lines;
    for (const Rule& rule : rule_table()) {
      std::vector<std::string> usual(rule.numbers.size());
      std::ranges::transform(rule.numbers, usual.begin(), [](const RuleNumber& number) {
        return std::to_string(number.get({}));
      });
      lines += joined({spell_as_option(rule.name, ""), std::string(rule.help),
                       joined({rule.choices.begin(), rule.choices.end()}, ' '), joined(usual, ' '),
                       rule.is_whole ? "whole" : "", rule.may_give_one ? "one" : "",
                       spell_as_option(rule.needs, "")},
                      '\t') +
               '\n';
    }
    return lines;
  });
}

GRIDPATH_EXPORT gridpath_code rules_new() {
  return answer([] { return new GivenRules; });
}

GRIDPATH_EXPORT void rules_free(GivenRules* given) { delete given; }

/// Sets one of the numbers of the rule in this row of the table.
GRIDPATH_EXPORT gridpath_code rules_set(GivenRules* given, int row, int part, double number) {
  return answer([&] { rule_table()[row].numbers[part].set(given->rules, number); });
}

GRIDPATH_EXPORT gridpath_code rules_set_elevation(GivenRules* given, const double* heights,
                                                  std::size_t count, int width, int height) {
  return answer([&] {
    given->rules.elevation =
        &given->elevation.emplace(std::vector<double>(heights, heights + count), width, height);
  });
}

GRIDPATH_EXPORT gridpath_code rules_set_links(GivenRules* given, const double* links,
                                              std::size_t count) {
  return answer([&] { given->rules.links = &given->links.emplace(links_of(links, count)); });
}

/// Replies with a line for each algorithm, with its name, summary and features between tabs.
GRIDPATH_EXPORT gridpath_code algorithms_table() {
  return answer([] {
    std::string lines;
    for (const AlgorithmInfo& algorithm : list_algorithms()) {
      std::vector<std::string> features(algorithm.features.size());
      std::ranges::transform(algorithm.features, features.begin(),
                             [](Feature feature) { return std::string(name_of(feature)); });
      lines += joined({std::string(algorithm.name), std::string(algorithm.summary),
                       joined(features, ' ')},
                      '\t') +
               '\n';
    }
    return lines;
  });
}

}  // namespace gridpath::js
