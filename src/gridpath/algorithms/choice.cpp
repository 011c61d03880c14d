#include "gridpath/algorithms/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gridpath/algorithms/catalog.hpp"
#include "gridpath/algorithms/index_cache.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

constexpr std::string_view label_key = "name";

std::vector<std::string_view> known_keys(const Algorithm& algorithm) {
  std::vector<std::string_view> keys;
  keys.reserve(algorithm.parameters.size() + 1);
  for (const Parameter& parameter : algorithm.parameters) {
    keys.push_back(parameter.name);
  }
  keys.push_back(label_key);
  return keys;
}

template <class IsAble>
std::string refuse(std::string_view label, std::string_view what, IsAble is_able) {
  std::vector<std::string_view> able;
  for (const Algorithm& algorithm : catalog()) {
    if (!algorithm.is_foreign && is_able(algorithm)) {
      able.push_back(algorithm.name);
    }
  }
  return fmt::format("{} does not support {}; these do: {}", label, what, fmt::join(able, ", "));
}

}  // namespace

Choice::Choice(std::string_view text, Rules rules)
    : text_(text),
      label_(text),
      rules_(rules),
      algorithm_(&find_algorithm(split(text, ':').front())),
      setup_{.resolved = algorithm_->name,
             .promise = algorithm_->promise,
             .support = algorithm_->support} {
  const std::vector<std::string_view> parts = split(text, ':');
  for (const std::string_view assignment : std::span(parts).subspan(1)) {
    read_argument(assignment);
  }
  if (const auto label = arguments_.extract(std::string(label_key))) {
    label_ = label.mapped();
  }
  for (const Parameter& parameter : algorithm_->parameters) {
    arguments_.emplace(parameter.name, parameter.default_value);
  }
  if (algorithm_->configure != nullptr) {
    algorithm_->configure(arguments_, rules_, setup_);
  }
}

void Choice::read_argument(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string_view key = trim(assignment.substr(0, equals));
  const std::vector<std::string_view> known = known_keys(*algorithm_);
  if (std::ranges::count(known, key) == 0 && (!algorithm_->is_foreign || key.empty())) {
    throw Error(fmt::format("{} has no parameter {}; it takes {}", algorithm_->name, quote(key),
                            fmt::join(known, ", ")));
  }
  if (equals == std::string_view::npos || equals + 1 == assignment.size()) {
    throw Error(fmt::format("{0} needs a value; write {1}:{0}=VALUE", key, algorithm_->name));
  }
  if (!arguments_.emplace(key, trim(assignment.substr(equals + 1))).second) {
    throw Error(fmt::format("{} is given twice in {}", key, quote(text_)));
  }
}

void Choice::require_if(bool is_needed, Feature feature, std::string_view purpose) {
  if (!is_needed) {
    return;
  }
  if (const std::optional<std::string> reason = lack_of(feature, purpose)) {
    throw Error(*reason);
  }
  needs_.push_back(feature);
}

std::optional<std::string> Choice::lack_of(Feature feature, std::string_view purpose) const {
  if (has(feature)) {
    return std::nullopt;
  }
  return refuse(label_, purpose, [&](const Algorithm& other) { return other.has(feature); });
}

std::string_view Choice::resolved(const Grid& grid) const {
  return algorithm_->delegate == nullptr
             ? setup_.resolved
             : algorithm_->delegate(rules_, grid.has_costs(), needs_).name;
}

std::optional<std::string> Choice::refusal(const Grid& grid) const {
  if (const std::optional<std::size_t> most = setup_.support.most_free_cells) {
    if (const std::size_t free = grid.free_count(); free > *most) {
      return fmt::format("{} takes maps of up to {} free cells, and this has {}; use hub or hpa",
                         label_, *most, free);
    }
  }
  return refusal(grid.has_costs());
}

std::optional<std::string> Choice::refusal(bool has_costs) const {
  if (is_smoothed_ && !allows_any_angle(rules_, has_costs)) {
    return "--smooth needs --moves 8, --corners forbid and a map without costs";
  }
  const std::optional<std::string> what = unsupported(setup_.support, rules_, has_costs);
  if (!what) {
    return std::nullopt;
  }
  return refuse(label_, *what, [&](const Algorithm& other) {
    return !unsupported(other.support, rules_, has_costs);
  });
}

Prepared Choice::prepare(const Grid& grid, const PrepareOptions& options) const {
  if (const std::optional<std::string> reason = refusal(grid)) {
    throw Error(*reason);
  }
  if (algorithm_->delegate != nullptr) {
    return Choice(resolved(grid), rules_).prepare(grid, options);
  }
  if (!options.cache.empty() && has(Feature::cache)) {
    return prepare_with_cache(grid, options);
  }
  return {setup_.build(grid, rules_, options.on_progress), setup_.resolved};
}

Prepared Choice::prepare_with_cache(const Grid& grid, const PrepareOptions& options) const {
  const CacheEntry entry(options.cache, algorithm_->name, arguments_, grid, rules_);
  if (entry.exists()) {
    try {
      return {entry.load(setup_, grid, rules_), setup_.resolved, true};
    } catch (const Error& fault) {
      options.on_warning(fmt::format("{}; rebuilding it", fault.what()));
    }
  }
  entry.require_writable();  // Before a long build, not after it.
  Prepared prepared{setup_.build(grid, rules_, options.on_progress), setup_.resolved};
  entry.store(*prepared.index);
  return prepared;
}

std::vector<Choice> parse_choices(std::span<const std::string> lists, Rules rules) {
  std::vector<Choice> choices;
  for (const std::string& list : lists) {
    for (const std::string_view text : split(list, ',')) {
      const std::string& label = choices.emplace_back(text, rules).label();
      if (std::ranges::count(choices, label, &Choice::label) > 1) {
        throw Error(
            fmt::format("{} is chosen twice; tell the two apart with :name=LABEL", quote(label)));
      }
    }
  }
  return choices;
}

}  // namespace gridpath
