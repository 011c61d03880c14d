#include "report/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <variant>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "formats/json/json_reader.hpp"
#include "report/record_reader.hpp"

namespace gridpath {
namespace {

bool is_recorded_as(const std::vector<std::string>& words, const std::vector<std::string>& record) {
  return std::ranges::equal(words, record, {}, valid_utf8);
}

void require_same_settings(const RunRecord& earlier, const RunRecord& run) {
  const std::array<std::pair<bool, std::string_view>, 11> settings{{
      {is_recorded_as(run.algorithms, earlier.algorithms), "other algorithms"},
      {earlier.hashes.elevation == run.hashes.elevation, "other heights"},
      {earlier.hashes.links == run.hashes.links, "other links"},
      {earlier.rules == run.rules && is_recorded_as(run.solve_options, earlier.solve_options),
       "other rules, map options, --smooth or --timeout"},
      {earlier.version != "1.0.0" || run.rules.radius == 0,
       "version 1.0.0, which measured --radius to the centre of a wall"},
      {earlier.path == run.path, "another --path"},
      {earlier.repeat == run.repeat, "another --repeat"},
      {earlier.threads == run.threads, "another --threads"},
      {earlier.reference == run.reference, "another --reference"},
      {earlier.shard == run.shard, "another --shard"},
      {earlier.plan_hash == run.plan_hash, "other scenarios, maps, --every or --buckets"},
  }};
  for (const auto& [is_same, difference] : settings) {
    if (!is_same) {
      throw Error(fmt::format("cannot resume: the file was made with {}, by: {}", difference,
                              earlier.command));
    }
  }
}

/// True if the file is, or could be cut from, the start of a JSON Lines result file.
bool holds_start_of_run(const std::filesystem::path& path) {
  constexpr std::string_view opening = R"({"type":"run")";
  InputFile input(path, InputFile::Role::output);
  return input.skip(opening) || opening.starts_with(input.pending());
}

}  // namespace

void refuse_compressed(const std::filesystem::path& path) {
  const auto holds_gzip = [&] {
    InputFile input(path, InputFile::Role::output);
    return input.read_more() && input.is_compressed();
  };
  if (has_gzip_name(path) || (std::filesystem::exists(path) && holds_gzip())) {
    throw FileError({path.string()}, "cannot resume a compressed file; use a plain .jsonl");
  }
}

Resumption inspect_for_resume(const std::filesystem::path& path, const RunRecord& run) {
  Resumption found;
  InputFile input(path, InputFile::Role::output);
  ResultForm form{};
  const auto take = [&](const Record& record) {
    const auto* earlier = std::get_if<RunRecord>(&record);
    if (form != ResultForm::jsonl || (earlier != nullptr) != (found.kept_bytes == 0)) {
      throw Error("cannot resume: the file is not the JSON Lines of one run");
    }
    if (earlier != nullptr) {
      require_same_settings(*earlier, run);
      if (machine_of(*earlier) != machine_of(run)) {
        found.warnings.push_back(fmt::format("the run began on {} and goes on with {}",
                                             machine_of(*earlier), machine_of(run)));
      }
    }
    if (!std::holds_alternative<EndRecord>(record)) {
      found.completed.add(record);
      found.kept_bytes = input.offset();
    }
  };
  try {
    read_records(input, form, take);
  } catch (const TruncatedJson&) {
    if (found.kept_bytes == 0 && !holds_start_of_run(path)) {
      throw;
    }
  }
  return found;
}

}  // namespace gridpath
