#include "bench/parameter_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "algorithms/catalog.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr std::size_t most_algorithms = 1000;

std::string_view key_of(std::string_view assignment) {
  return trim(assignment.substr(0, assignment.find('=')));
}

const Algorithm& algorithm_in(std::string_view text) {
  return find_algorithm(split(text, ':').front());
}

bool lists(std::string_view text, std::string_view key) {
  return std::ranges::count(algorithm_in(text).parameters, key, &Parameter::name) > 0;
}

bool sets(std::string_view text, std::string_view key) {
  return std::ranges::count(split(text, ':'), key, key_of) > 0;
}

/// Returns the algorithm with one more argument. A label gains the value, so that labels differ.
std::string with_argument(std::string_view text, std::string_view key, std::string_view value) {
  std::string result;
  for (const std::string_view part : split(text, ':')) {
    result +=
        fmt::format("{}{}:", part, key_of(part) == "name" ? fmt::format(" {}={}", key, value) : "");
  }
  return fmt::format("{}{}={}", result, key, value);
}

}  // namespace

std::vector<std::string> sweep_parameter(const std::vector<std::string>& algorithms,
                                         std::string_view sweep) {
  const std::string_view key = key_of(sweep);
  const std::size_t equals = sweep.find('=');
  const std::vector<std::string_view> values =
      split(equals == std::string_view::npos ? "" : sweep.substr(equals + 1), ',');
  if (key.empty() || std::ranges::count(values, "") > 0 ||
      sweep.find(':') != std::string_view::npos) {
    throw Error(
        fmt::format("--sweep: expected KEY=A,B,C such as weight=1,1.5,2, not {}", quote(sweep)));
  }
  // A plugin does not list its keys, so it gets those that no other algorithm of the run has.
  const bool is_listed =
      std::ranges::any_of(algorithms, [&](const std::string& text) { return lists(text, key); });
  std::vector<std::string> swept;
  for (const std::string& text : algorithms) {
    if (sets(text, key) || !(is_listed ? lists(text, key) : algorithm_in(text).is_plugin)) {
      swept.push_back(text);
      continue;
    }
    for (const std::string_view value : values) {
      swept.push_back(with_argument(text, key, value));
    }
    if (swept.size() > most_algorithms) {
      throw Error(fmt::format("--sweep: the limit is {} combinations", most_algorithms));
    }
  }
  if (swept == algorithms) {
    throw Error(fmt::format(
        "--sweep: no chosen algorithm has a parameter {} that is still to set; see 'gridpath list'",
        quote(key)));
  }
  return swept;
}

}  // namespace gridpath
