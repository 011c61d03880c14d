#pragma once

#include <span>
#include <string>
#include <vector>

#include "grid/rules.hpp"
#include "report/results.hpp"

namespace gridpath {

/// Returns a phrase such as "missing shard 2/3" for each run of which only some shards are there.
std::vector<std::string> missing_shards(std::span<const StoredRun> runs);

/// Returns the options that decide what a run's times include, such as "--path cells --threads 1".
std::string timing_of(const RunRecord& run);

/// What makes merged results less than whole: cut files, missing shards and repeated queries.
std::vector<std::string> gaps_in(const Results& results);

/// Says which rules, machines and ways of timing differ among the runs.
std::vector<std::string> differences_among(std::span<const StoredRun> runs);

/// Such as "--moves 8 --corners forbid --unit-size 1".
std::string describe_rules(Rules rules);

}  // namespace gridpath
