#include "bench/query_record.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace gridpath {

std::uint64_t hash_path(PathView path, PathForm form, Path& scratch) {
  keep_turns(path, scratch);
  const PathView turns = is_of_segments(form) ? path : scratch.view();
  return XXH3_64bits(turns.data(), turns.size_bytes());
}

QueryRecord make_query_record(const Subject& subject, const ScenarioRow& row, const Trial& trial,
                              const Judgement& judgement) {
  const auto if_found = [&](auto value) {
    return has_cost(trial.claim) ? std::optional(value) : std::nullopt;
  };
  return {.subject = subject,
          .id = row.id,
          .bucket = row.bucket,
          .query = row.query,
          .status = trial.claim.status,
          .cost = if_found(trial.claim.cost),
          .reference = judgement.reference,
          .verdict = judgement.verdict,
          .steps = if_found(trial.claim.steps),
          .expanded = if_known(trial.counters.expanded),
          .generated = if_known(trial.counters.generated),
          .time_ns = trial.time,
          .path_hash = if_found(trial.path_hash),
          .reference_listed = judgement.reference_listed,
          .update_ns = trial.update,
          .reason = judgement.reason};
}

std::string water_warning(const std::filesystem::path& scenario, const ScenarioRow& row,
                          const Judgement& judgement) {
  return fmt::format("{}:{}: this query, and any like it, counts as blocked: {}", scenario.string(),
                     row.line, judgement.reason);
}

}  // namespace gridpath
