#include "report/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <map>

#include "files/text.hpp"

namespace gridpath {
namespace {

using Words = std::vector<std::string>;

/// The interval is looked at after every round, so it needs far more than the usual 95%.
constexpr double race_confidence = 0.999;
constexpr std::size_t fewest_rounds = 6;

/// A sample is thinned until a pass takes about this long, if it keeps enough queries.
constexpr double seconds_per_pass = 0.02;
constexpr double fewest_sampled = 100;

/// Removes an option from `words`, and returns its value if it was there.
std::optional<std::string> take_option(Words& words, const std::string& name) {
  const auto option = std::ranges::find_if(
      words, [&](const std::string& word) { return word == name || word.starts_with(name + '='); });
  if (option == words.end() || (*option == name && option + 1 == words.end())) {
    return std::nullopt;
  }
  const bool is_apart = *option == name;
  std::string value = is_apart ? option[1] : option->substr(name.size() + 1);
  words.erase(option, option + (is_apart ? 2 : 1));
  return value;
}

void refuse_outputs(const Words& arguments) {
  for (const std::string& word : arguments) {
    const std::string_view name = std::string_view(word).substr(0, word.find('='));
    if (name.starts_with("-o") || name == "--output" || name == "--format" || name == "--resume") {
      throw Error(fmt::format(
          "race reads the results itself, so bench takes no {}; race's own options go before --",
          quote(name)));
    }
    if (word == "-") {
      throw Error("race reads its inputs many times, so none can come from stdin");
    }
  }
}

/// Returns the largest step between ids that still gives a fair sample of these results' queries.
std::size_t thinning_for(const Results& results) {
  double seconds = 0;
  double queries = 0;
  for (const auto& [key, series] : results.series) {
    for (const StoredQuery& stored : series.queries) {
      const QueryRecord query = stored.record();
      if (query.update_ns) {
        return 1;  // Every update runs in any sample, and would weigh too much.
      }
      seconds += static_cast<double>(query.total_ns()) / 1e9;
      queries += 1 / static_cast<double>(results.algorithms.size());
    }
  }
  return std::max<std::size_t>(
      1, static_cast<std::size_t>(std::min(seconds / seconds_per_pass, queries / fewest_sampled)));
}

double cpu_time_of(const Results& results, const std::string& algorithm) {
  double time = 0;
  for (const auto& [key, series] : results.series) {
    for (const MapResults& map : series.maps) {
      if (key.algorithm == algorithm && !map.passes.empty()) {
        time += median_cpu_time(map.passes).value;
      }
    }
  }
  return std::max(time, 1.0);
}

class Racer {
 public:
  explicit Racer(const Race& race)
      : race_(&race), arguments_(race.arguments), cache_(take_option(arguments_, "--cache")) {}

  Comparison run() {
    Comparison comparison = check_answers();
    std::vector<Finding> times = undecided_times(comparison);
    const auto is_open = [](const Finding& time) { return time.outcome == Outcome::inconclusive; };
    double longest_round = 0;
    for (std::size_t round = 0;
         std::ranges::any_of(times, is_open) && elapsed() + longest_round < race_->seconds;
         ++round) {
      const double began = elapsed();
      run_round(round, times);
      longest_round = std::max(longest_round, elapsed() - began);
      race_->on_progress(std::min(1.0, elapsed() / race_->seconds));
    }
    for (Finding& time : times) {
      time.summary += is_open(time) ? "; a longer --time-limit, or --cache, may tell" : "";
      comparison.verdict = std::max(comparison.verdict, time.outcome);
      comparison.findings.push_back(std::move(time));
    }
    return comparison;
  }

 private:
  [[nodiscard]] double elapsed() const {
    return static_cast<double>(race_->clock() - began_) / 1e9;
  }

  /// Runs the old program if `side` is 0, or else the new one. Each has a cache of its own, so that
  /// neither loads what the other built.
  [[nodiscard]] Results run_side(std::size_t side, Words words) const {
    if (cache_) {
      words.push_back("--cache=" +
                      (std::filesystem::path(*cache_) / (side == 0 ? "old" : "new")).string());
    }
    return race_->run(race_->programs[side], words);
  }

  Comparison check_answers() {
    Words words = arguments_;
    take_option(words, "--repeat");
    const Results before = run_side(0, words);
    RegressionLimits limits = race_->limits;
    limits.time.reset();
    thinning_ = thinning_for(before);
    algorithms_ = before.algorithms;
    return compare_results(before, run_side(1, words), limits);
  }

  /// Returns an open finding for each algorithm, or none if another check has settled the verdict.
  [[nodiscard]] std::vector<Finding> undecided_times(const Comparison& comparison) const {
    std::vector<Finding> times;
    for (const std::string& algorithm :
         comparison.verdict == Outcome::fail ? Words() : algorithms_) {
      times.push_back({.algorithm = algorithm,
                       .check = Check::time,
                       .outcome = Outcome::inconclusive,
                       .summary = "too few rounds fitted into the time limit"});
    }
    return times;
  }

  /// Returns the arguments for a round. Its step between ids varies, so that the samples differ.
  [[nodiscard]] Words arguments_for(std::size_t round) const {
    Words words = arguments_;
    const std::size_t every =
        parse_number<std::size_t>(take_option(words, "--every").value_or("1")).value_or(1);
    const std::string passes = take_option(words, "--repeat").value_or("1");
    take_option(words, "--reference");
    words.insert(words.end(),
                 {fmt::format("--every={}", every * (thinning_ - (round % ((thinning_ + 1) / 2)))),
                  fmt::format("--repeat={}", std::max(3, parse_number<int>(passes).value_or(1))),
                  "--reference=none"});
    return words;
  }

  void run_round(std::size_t round, std::vector<Finding>& times) {
    // The Thue-Morse sequence says who goes first, so that no drift or rhythm favours one side.
    const std::size_t first = std::popcount(round) % 2;
    std::array<Results, 2> results;
    for (const std::size_t side : {first, 1 - first}) {
      results[side] = run_side(side, arguments_for(round));
    }
    for (Finding& time : times) {
      if (time.outcome == Outcome::inconclusive) {
        std::vector<double>& ratios = ratios_[time.algorithm];
        ratios.push_back(cpu_time_of(results[1], time.algorithm) /
                         cpu_time_of(results[0], time.algorithm));
        judge(ratios, time);
      }
    }
  }

  void judge(std::span<const double> ratios, Finding& time) const {
    if (ratios.size() < fewest_rounds) {
      return;
    }
    const GeometricMean mean = geometric_mean(ratios, race_confidence);
    const Estimate ratio{mean.value, mean.low.value_or(0), mean.high.value_or(0)};
    const double limit = race_->limits.time.value_or(0);
    time.ratio = ratio;
    time.outcome = decide(ratio, limit);
    time.summary = fmt::format("{}, in {} rounds", describe_slowdown(ratio, limit), ratios.size());
  }

  const Race* race_;
  Nanoseconds began_ = race_->clock();
  Words arguments_;
  std::optional<std::string> cache_;
  std::size_t thinning_ = 1;
  Words algorithms_;
  /// For each algorithm, this holds the new time over the old in each round.
  std::map<std::string, std::vector<double>> ratios_;
};

}  // namespace

Comparison run_race(const Race& race) {
  refuse_outputs(race.arguments);
  return Racer(race).run();
}

}  // namespace gridpath
