#include "api/saved_crowd.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "gridpath/elevation.hpp"
#include "gridpath/version.hpp"
#include "search/index_file.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

using multiagent::Archive;

/// These are the letters "GPCROWD" and a zero, as a little-endian number.
constexpr std::uint64_t crowd_magic = 0x0044'574f'5243'5047;
constexpr std::uint64_t crowd_format = 1;
/// This must rise whenever any `archive` function under multiagent/ changes, except that of the
/// setup.
constexpr int planning_layout = 1;

void archive_numbers(Archive& archive, Rules& rules) {
  std::vector<std::pair<std::string, std::vector<double>>> given;
  for (const Rule& rule : rule_table()) {
    if (!rule.is_array && !rule.is_default_in(rules)) {
      given.emplace_back(rule.name, std::vector<double>());
      for (const RuleNumber& number : rule.numbers) {
        given.back().second.push_back(number.get(rules));
      }
    }
  }
  archive(given);
  for (const auto& [name, values] : given) {
    const auto rule = std::ranges::find(rule_table(), name, &Rule::name);
    Archive::require(rule != rule_table().end() && rule->numbers.size() == values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      rule->numbers[index].set(rules, values[index]);
    }
  }
}

void archive_rules(Archive& archive, OwnedRules& owned) {
  Rules rules = owned.get();
  archive_numbers(archive, rules);
  std::optional<Elevation> elevation;
  if (const Elevation* const own = rules.elevation; archive.copy(own != nullptr)) {
    Extent extent;
    std::vector<double> heights;
    if (own != nullptr) {
      extent = {own->width(), own->height()};
      heights.assign(own->heights().begin(), own->heights().end());
    }
    archive(extent, heights);
    rules.elevation = &elevation.emplace(std::move(heights), extent.width, extent.height);
  }
  std::optional<Links> links;
  if (archive.copy(rules.links != nullptr)) {
    std::vector<Link> all = rules.links == nullptr ? std::vector<Link>() : rules.links->all();
    all.resize(archive.count(all.size()));
    for (Link& link : all) {
      archive(link.from, link.to, link.cost, link.both);
    }
    rules.links = &links.emplace(all);
  }
  owned = OwnedRules(rules);
}

void archive_crowd(Archive& archive, SavedCrowd& saved) {
  archive(saved.planner, saved.seed);
  archive_rules(archive, saved.rules);
  archive(saved.next_number, saved.setup);
  const std::string writer = concat(version(), " ", planning_layout, " ", sizeof(std::size_t));
  const bool is_ours = archive.copy(writer) == writer;
  archive(saved.planning);
  saved.planning.resize(is_ours ? saved.planning.size() : 0);
}

}  // namespace

SavedCrowd SavedCrowd::read(std::span<const std::byte> bytes) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  Archive archive(bytes);
  if (bytes.size() < 3 * word || archive.copy(crowd_magic) != crowd_magic) {
    throw Error("these bytes are no saved crowd");
  }
  Archive::require(Archive(bytes.last(word)).copy(std::uint64_t{0}) ==
                   hash_bytes(0, bytes.data(), bytes.size() - word));
  if (const std::uint64_t format = archive.copy(crowd_format); format != crowd_format) {
    throw Error(concat("the crowd was saved in format ", format, ", by a later release"));
  }
  SavedCrowd saved;
  archive_crowd(archive, saved);
  return saved;
}

std::vector<std::byte> SavedCrowd::write() {
  Archive archive;
  archive.copy(crowd_magic);
  archive.copy(crowd_format);
  archive_crowd(archive, *this);
  archive.copy(hash_bytes(0, archive.written().data(), archive.written().size()));
  return std::move(archive.written());
}

}  // namespace gridpath
