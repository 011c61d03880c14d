#pragma once

#include <cstdint>
#include <functional>

#include "bench/records.hpp"
#include "files/input_file.hpp"

namespace gridpath {

using RecordSink = std::function<void(const Record&)>;

enum class ResultForm : std::uint8_t { json, jsonl, csv };

/// Gives `sink` each record of a JSON, JSON Lines or CSV output of `bench` or `mapf`, or of several
/// joined end to end. `form` is set before the first record. Throws `TruncatedJson` if the last is
/// partial.
void read_records(InputFile& input, ResultForm& form, const RecordSink& sink);

}  // namespace gridpath
