#include "cli/options/run_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bench/machine.hpp"
#include "cli/common/console.hpp"
#include "cli/options/values.hpp"

namespace gridpath::cli {
namespace {

Shard parse_shard(std::string_view text) {
  constexpr std::size_t max_shards = 1'000'000;
  const std::vector<std::string_view> parts = split(text, '/');
  const Shard shard{parse_number<std::size_t>(parts.front()).value_or(0),
                    parse_number<std::size_t>(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_shards) {
    throw Error(fmt::format("expected I/N such as 2/8, with I from 1 to N, not {}", quote(text)));
  }
  return shard;
}

BucketRange parse_buckets(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<int> first = parse_number<int>(ends.front());
  const std::optional<int> last = parse_number<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) {
    throw Error(fmt::format("expected a rising range such as 10-20, not {}", quote(text)));
  }
  return {*first, *last};
}

}  // namespace

std::vector<Option> selection_options(BenchSettings& settings) {
  return {
      number_option("--every", settings.every, "Take only the ids 0, N, 2N...", 1),
      {"--buckets", "A-B", "Take only these buckets",
       [&settings](const std::string& text) { settings.buckets = parse_buckets(text); }},
  };
}

std::vector<Option> RunOptions::options(std::string shard_help) {
  return {format_option(format),
          output_option(output, extensions_of<BenchFormat>()),
          {"--shard", "I/N", std::move(shard_help),
           [this](const std::string& text) { shard = parse_shard(text); }},
          flag_option("--resume", resume, "Continue the JSON Lines file that -o names")};
}

BenchTarget RunOptions::target(bool has_instances) const {
  const BenchFormat chosen = output_format(format, output);
  if (resume && (output == "-" || chosen != BenchFormat::jsonl)) {
    throw Error("--resume continues a JSON Lines file; name it with -o FILE.jsonl");
  }
  if (resume) {
    refuse_compressed(output);
  }
  return {output, chosen, has_instances, resume};
}

RunRecord RunOptions::describe(const Words& words, const MapOptions& map_options) const {
  Rules rules = map_options.rules;
  rules.elevation = nullptr;
  rules.links = nullptr;
  return {.version = std::string(version()),
          .compiler = std::string(compiler_name()),
          .cpu = cpu_name(),
          .vector_level = vector_level_name(),
          .command = shell_command(words),
          .rules = rules,
          .hashes = ArrayHashes::of(map_options.rules),
          .solve_options = map_options.to_words(),
          .shard = shard};
}

Resumption RunOptions::begin(const RunRecord& run, BenchOutput& bench_output) const {
  Resumption earlier;
  if (resume) {
    earlier = inspect_for_resume(output, run);
    std::ranges::for_each(earlier.warnings, print_warning);
    print_note(fmt::format("{} holds {} already", output.string(),
                           counted(earlier.completed.counts().queries, "answer")));
  }
  bench_output.begin(run, earlier.kept_bytes);
  return earlier;
}

}  // namespace gridpath::cli
