#pragma once

#include <map>

#include "cli/map_options.hpp"
#include "cli/progress_bar.hpp"
#include "gridpath/bench/runner.hpp"
#include "gridpath/report/record_writer.hpp"
#include "gridpath/support/output_file.hpp"

namespace gridpath::cli {

/// Sends a run's records to the output, and its progress, warnings and failures to stderr.
class BenchOutput final : public BenchListener {
 public:
  BenchOutput(const std::filesystem::path& path, BenchFormat format, std::size_t total_work,
              const MapOptions& map_options);

  void on_warning(std::string_view message) override;
  void on_building(const Subject& subject, double fraction) override;
  void on_record(const Record& record) override;
  void on_failure(const Failure& failure) override;
  void on_progress(std::size_t done) override;

  void finish(const EndRecord& counts);

 private:
  OutputFile file_;
  std::unique_ptr<RecordWriter> writer_;
  ProgressBar progress_;
  std::optional<ProgressBar> building_;
  std::size_t total_work_;
  Words map_words_;
  std::map<Verdict, std::size_t> failures_;
};

}  // namespace gridpath::cli
