#include "report/caveats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "bench/records.hpp"
#include "files/text.hpp"
#include "formats/rule_text.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

std::string rules_of(const RunRecord& run) { return describe_rules(run.rules); }

}  // namespace

std::vector<std::string> missing_shards(std::span<const StoredRun> runs) {
  using WholeRun = std::tuple<std::uint64_t, std::vector<std::string>, std::size_t>;
  std::map<WholeRun, std::set<std::size_t>> shards_seen;
  for (const StoredRun& stored : runs) {
    if (const std::optional<RunRecord>& run = stored.record) {
      shards_seen[{run->plan_hash, run->algorithms, run->shard.count}].insert(run->shard.number);
    }
  }
  std::vector<std::string> gaps;
  for (const auto& [run, seen] : shards_seen) {
    std::vector<std::string> missing;
    for (std::size_t number = 1; number <= std::get<2>(run); ++number) {
      if (!seen.contains(number)) {
        missing.push_back(fmt::format("{}/{}", number, std::get<2>(run)));
      }
    }
    if (!missing.empty()) {
      gaps.push_back(fmt::format("missing {} {}", missing.size() == 1 ? "shard" : "shards",
                                 fmt::join(missing, ", ")));
    }
  }
  return gaps;
}

std::string timing_of(const RunRecord& run) {
  return fmt::format("--path {} --threads {}", name_of(run.path), run.threads);
}

std::vector<std::string> gaps_in(const Results& results) {
  std::vector<std::string> gaps;
  for (const StoredRun& run : results.runs) {
    if (!run.is_whole) {
      gaps.push_back(fmt::format(
          "{} is cut short: it has no end record; bench --resume finishes it", run.file));
    }
  }
  std::ranges::copy(missing_shards(results.runs), std::back_inserter(gaps));
  if (results.repeated > 0) {
    gaps.push_back(
        fmt::format("{} came more than once, and only the last of each counts; to keep runs apart, "
                    "label their algorithms with :name=",
                    counted(results.repeated, "answer")));
  }
  return gaps;
}

std::vector<std::string> differences_among(std::span<const StoredRun> runs) {
  std::vector<std::string> differences;
  for (const auto& [what, describe] :
       {std::pair("rules", &rules_of), std::pair("machines", &machine_of),
        std::pair("ways of timing", &timing_of)}) {
    std::set<std::string> seen;
    for (const StoredRun& run : runs) {
      if (run.record) {
        seen.insert(describe(*run.record));
      }
    }
    if (seen.size() > 1) {
      differences.push_back(fmt::format("the {} differ: {}", what, fmt::join(seen, "; ")));
    }
  }
  return differences;
}

std::string describe_rules(Rules rules) {
  std::string text = fmt::format("--moves {} --corners {} --unit-size {}", name_of(rules.moves),
                                 name_of(rules.corners), rules.unit_size);
  rules.moves = Rules{}.moves;
  rules.corners = Rules{}.corners;
  rules.unit_size = Rules{}.unit_size;
  for (std::string option : rule_options(rules)) {
    std::ranges::replace(option, '=', ' ');
    text += ' ' + option;
  }
  return text;
}

}  // namespace gridpath
