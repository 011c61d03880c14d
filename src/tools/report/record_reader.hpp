#pragma once

#include <cstdint>
#include <functional>

#include "bench/records.hpp"
#include "files/input_file.hpp"

namespace gridpath {

using RecordSink = std::function<void(const Record&)>;

enum class ResultForm : std::uint8_t { json, jsonl, csv };

/// Gives `sink` each record in one or more joined JSON, JSON Lines or CSV outputs of `bench` or
/// `mapf`, after setting `form` to the format. Throws `TruncatedJson` if the last is partial.
void read_records(InputFile& input, ResultForm& form, const RecordSink& sink);

}  // namespace gridpath
