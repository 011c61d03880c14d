#include "report/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <limits>
#include <map>

#include "files/text.hpp"

namespace gridpath {
namespace {

using Words = std::vector<std::string>;

constexpr std::array<std::string_view, 2> side_names{"old", "new"};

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
      seconds += static_cast<double>(stored.record().time_ns.value_or(0)) / 1e9;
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

/// Returns how many times as long all of an algorithm's queries took in the run `whole` as those of
/// them that `sample` has. Both sums are from one run, so the machine's speed cancels out.
double scale_of(const Results& sample, const Results& whole, const std::string& algorithm) {
  double all = 1;
  double sampled = 1;
  for (const auto& [key, series] : whole.series) {
    if (key.algorithm != algorithm) {
      continue;
    }
    const Series* const chosen = sample.find(key);
    for (const StoredQuery& stored : series.queries) {
      const QueryRecord query = stored.record();
      const bool is_chosen = chosen != nullptr && chosen->find(query.id) != nullptr;
      all += static_cast<double>(query.total_ns());
      // Every update of the map runs in any sample.
      sampled += static_cast<double>(is_chosen ? query.total_ns() : query.update_ns.value_or(0));
    }
  }
  return all / sampled;
}

class Racer {
 public:
  explicit Racer(const Race& race)
      : race_(&race), arguments_(race.arguments), cache_(take_option(arguments_, "--cache")) {
    const std::string passes = take_option(arguments_, "--repeat").value_or("1");
    arguments_.push_back(
        fmt::format("--repeat={}", std::max(3, parse_number<int>(passes).value_or(1))));
  }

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
      time.summary +=
          is_open(time) ? "; a longer --time-limit, or bench's --every or --cache, may tell" : "";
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
  [[nodiscard]] std::optional<Results> run_side(std::size_t side, Words words,
                                                double seconds) const {
    if (cache_) {
      words.push_back("--cache=" + (std::filesystem::path(*cache_) / side_names[side]).string());
    }
    try {
      return race_->run(race_->programs[side], words, seconds);
    } catch (const Error& error) {
      throw Error(fmt::format("the {} program failed: {}", side_names[side], error.what()));
    }
  }

  Comparison check_answers() {
    for (const std::size_t side : {0, 1}) {
      whole_[side] =
          run_side(side, arguments_, std::numeric_limits<double>::infinity()).value_or(Results());
    }
    RegressionLimits limits = race_->limits;
    limits.time.reset();
    thinning_ = thinning_for(whole_[0]);
    return compare_results(whole_[0], whole_[1], limits);
  }

  /// Returns an open finding for each algorithm, or none if another check has settled the verdict.
  [[nodiscard]] std::vector<Finding> undecided_times(const Comparison& comparison) const {
    std::vector<Finding> times;
    for (const std::string& algorithm :
         comparison.verdict == Outcome::fail ? Words() : whole_[0].algorithms) {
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
    take_option(words, "--reference");
    words.insert(words.end(),
                 {fmt::format("--every={}", every * (thinning_ - (round % ((thinning_ + 1) / 2)))),
                  "--reference=none"});
    return words;
  }

  void run_round(std::size_t round, std::vector<Finding>& times) {
    // The Thue-Morse sequence says who goes first, so that no drift or rhythm favours one side.
    const std::size_t first = std::popcount(round) % 2;
    std::array<Results, 2> results;
    for (const std::size_t side : {first, 1 - first}) {
      std::optional<Results> timed =
          run_side(side, arguments_for(round), race_->seconds - elapsed());
      if (!timed) {
        return;
      }
      results[side] = std::move(*timed);
    }
    for (Finding& time : times) {
      if (time.outcome == Outcome::inconclusive) {
        std::vector<double>& ratios = ratios_[time.algorithm];
        const auto time_for_all = [&](std::size_t side) {
          return cpu_time_of(results[side], time.algorithm) *
                 scale_of(results[side], whole_[side], time.algorithm);
        };
        ratios.push_back(time_for_all(1) / time_for_all(0));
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
  /// These are the two programs' results for all the queries.
  std::array<Results, 2> whole_;
  /// For each algorithm, this holds the new time over the old in each round.
  std::map<std::string, std::vector<double>> ratios_;
};

}  // namespace

Comparison run_race(const Race& race) {
  refuse_outputs(race.arguments);
  return Racer(race).run();
}

}  // namespace gridpath
