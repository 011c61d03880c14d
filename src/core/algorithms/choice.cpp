#include "algorithms/choice.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "algorithms/astar/solvers.hpp"
#include "algorithms/catalog.hpp"
#include "algorithms/common/algorithm.hpp"
#include "gridpath/error.hpp"
#include "search/index_file.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

constexpr std::string_view label_key = "name";

std::string name_with(const Algorithm& algorithm, const Arguments& arguments) {
  std::string text(algorithm.name);
  for (const auto& [name, value] : arguments) {
    text += concat(":", name, "=", value);
  }
  return text;
}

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
    if (!algorithm.is_plugin && is_able(algorithm)) {
      able.push_back(algorithm.name);
    }
  }
  return concat(label, " does not support ", what, "; these do: ", listed(able));
}

}  // namespace

AlgorithmChoice::AlgorithmChoice(std::string_view text, Rules rules, Spelling spell)
    : text_(text),
      label_(text),
      owned_(rules),
      rules_(owned_.get()),
      spell_(spell),
      algorithm_(&find_algorithm(split(text, ':').front())),
      setup_{.resolved = algorithm_->name,
             .promise = algorithm_->promise,
             .support = algorithm_->support,
             .features = algorithm_->features} {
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
  if (rules.turn_cost > 0 && setup_.astar_order) {
    search_online(setup_, [order = *setup_.astar_order](const OnlineIndex& index) {
      return make_general_astar(index.graph(), &index.regions(), order);
    });
  }
}

void AlgorithmChoice::read_argument(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string_view key = trim(assignment.substr(0, equals));
  const std::vector<std::string_view> known = known_keys(*algorithm_);
  if (std::ranges::count(known, key) == 0 && (!algorithm_->is_plugin || key.empty())) {
    throw Error(
        concat(algorithm_->name, " has no parameter ", quote(key), "; it takes ", listed(known)));
  }
  if (equals == std::string_view::npos || equals + 1 == assignment.size()) {
    throw Error(concat(key, " needs a value; write ", algorithm_->name, ":", key, "=VALUE"));
  }
  if (!arguments_.emplace(key, trim(assignment.substr(equals + 1))).second) {
    throw Error(concat(key, " is given twice in ", quote(text_)));
  }
}

void AlgorithmChoice::require_if(bool is_needed, Feature feature, std::string_view purpose) {
  if (is_needed) {
    require(feature, purpose);
    needs_.push_back(feature);
  }
}

void AlgorithmChoice::require(Feature feature, std::string_view purpose) const {
  if (const std::optional<std::string> reason = lack_of(feature, purpose)) {
    throw Error(*reason, ErrorKind::unsupported);
  }
}

std::optional<std::string> AlgorithmChoice::lack_of(Feature feature,
                                                    std::string_view purpose) const {
  if (has(feature)) {
    return std::nullopt;
  }
  return refuse(label_, purpose, [&](const Algorithm& other) { return other.has(feature); });
}

AlgorithmChoice AlgorithmChoice::picked(const Grid& grid, std::size_t expected_queries,
                                        bool changes) const {
  if (algorithm_->delegate == nullptr) {
    return *this;
  }
  std::vector<Feature> needs = needs_;
  if (changes) {
    needs.push_back(Feature::update);
  }
  return AlgorithmChoice(algorithm_->delegate(grid, rules_, {needs, expected_queries}).name, rules_,
                         spell_);
}

AlgorithmChoice AlgorithmChoice::under(Rules rules) const {
  AlgorithmChoice choice(text_, rules, spell_);
  choice.needs_ = needs_;
  choice.is_smoothed_ = is_smoothed_;
  return choice;
}

std::optional<std::string> AlgorithmChoice::size_refusal(const Grid& grid) const {
  const std::optional<std::size_t> most = setup_.support.most_free_cells;
  if (!most || grid.free_count() <= *most) {
    return std::nullopt;
  }
  return concat(label_, " takes maps of up to ", *most, " free cells, and this has ",
                grid.free_count(), "; use hub or hpa");
}

std::optional<std::string> AlgorithmChoice::refusal(const Grid& grid) const {
  const std::optional<std::string> too_large = size_refusal(grid);
  return too_large ? too_large : refusal(grid.has_costs());
}

std::optional<std::string> AlgorithmChoice::refusal(bool has_costs) const {
  if (is_smoothed_ && !allows_any_angle(rules_)) {
    return concat(spell_("smooth", ""), " needs ", spell_("moves", "8"), " and ",
                  spell_("corners", "forbid"), ", without ", spell_("diagonal_cost", ""), ", ",
                  spell_("turn_cost", ""), ", ", spell_("elevation", ""), ", ", spell_("links", ""),
                  ", ", spell_("topology", ""), " or ", spell_("wrap", ""), ", on equal squares");
  }
  const std::optional<std::string> what = unsupported(setup_.support, rules_, has_costs, spell_);
  if (!what) {
    return std::nullopt;
  }
  return refuse(label_, *what, [&](const Algorithm& other) {
    return !unsupported(other.support, rules_, has_costs, spell_) &&
           (other.promise.in_plane || !what->starts_with(spell_("anchor", "")));
  });
}

void AlgorithmChoice::require_fit(const Grid& grid) const {
  if (const std::optional<std::string> reason = refusal(grid)) {
    throw Error(*reason, size_refusal(grid) ? ErrorKind::too_large : ErrorKind::unsupported);
  }
}

Prepared AlgorithmChoice::prepare(const Grid& grid, const PrepareOptions& options) const {
  require_fit(grid);
  if (algorithm_->delegate != nullptr) {
    return picked(grid, options.expected_queries).prepare(grid, options);
  }
  if (!options.cache.empty() && has(Feature::cache)) {
    return prepare_with_cache(*this, grid, options);
  }
  const Job job(options.workers, options.on_progress);
  job.report(0);
  Prepared prepared{setup_.build(grid, rules_, job), setup_.resolved};
  job.report(1);
  return prepared;
}

Prepared AlgorithmChoice::load(const Grid& grid, std::string_view key, IndexReader& reader) const {
  require_matching_key(reader.read_head().key == key);
  Prepared prepared{setup_.load(grid, rules_, reader), setup_.resolved, true};
  reader.finish();
  return prepared;
}

std::string AlgorithmChoice::index_key(const Grid& grid) const {
  require(Feature::cache, "a stored index");
  std::uint64_t map_hash = 0;
  for (int y = 0; y < grid.height(); ++y) {
    const std::vector<double> row = grid.row(y);
    map_hash = hash_bytes(map_hash, row.data(), row.size() * sizeof(double));
  }
  std::string key = concat(name_with(*algorithm_, arguments_), " map=", map_hash);
  for (const Rule& rule : rule_table()) {
    for (const RuleNumber& number : rule.numbers) {
      if (!rule.is_default_in(rules_)) {  // The bits of a double name it exactly.
        key += concat(" ", rule.name, "=", std::bit_cast<std::uint64_t>(number.get(rules_)));
      }
    }
  }
  return key;
}

bool AlgorithmChoice::matches_earlier_key(std::string key, std::string_view map_hash) const {
  std::string own = concat(name_with(*algorithm_, arguments_), " map=", map_hash,
                           " moves=", name_of(rules_.moves), " corners=", name_of(rules_.corners),
                           " unit-size=", rules_.unit_size);
  if (rules_.step_cost != Rules{}.step_cost || rules_.unit_pays != Rules{}.unit_pays) {
    own +=
        concat(" step-cost=", name_of(rules_.step_cost), " unit-pays=", name_of(rules_.unit_pays));
  }
  for (const auto& [name, value, usual] :
       {std::tuple("diagonal-cost", rules_.diagonal_cost, Rules{}.diagonal_cost),
        {"radius", rules_.radius, 0},
        {"clearance", rules_.clearance.distance, 0},
        {"clearance-cost", rules_.clearance.cost, 0}}) {
    own += value == usual ? "" : concat(" ", name, "=", std::bit_cast<std::uint64_t>(value));
  }
  // Those formats called the radius either "radius" or "radius-to-edge".
  constexpr std::string_view suffix = "-to-edge";
  const std::size_t at = key.find(suffix);
  return own == (at == std::string::npos ? key : key.erase(at, suffix.size()));
}

void store_index(const Index& index, std::string_view key, IndexWriter& writer) {
  writer.write_head(key);
  index.store(writer);
  writer.finish();
}

}  // namespace gridpath
