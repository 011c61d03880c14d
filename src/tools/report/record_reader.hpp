#pragma once

#include <cstdint>
#include <functional>

#include "bench/records.hpp"
#include "files/input_file.hpp"

namespace gridpath {

using RecordSink = std::function<void(const Record&)>;

enum class ResultForm : std::uint8_t { json, jsonl, csv };

/// Streams the records of any output of `bench` but the text table, or of several joined end to
/// end. `form` is set before the first record comes. Throws `CutShort` if the last one is partial.
void read_records(InputFile& input, ResultForm& form, const RecordSink& sink);

}  // namespace gridpath
