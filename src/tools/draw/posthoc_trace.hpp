#pragma once

#include "draw/scene.hpp"
#include "files/output_file.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Writes a search as a trace for the Posthoc viewer, event by event.
void write_posthoc_trace(const DrawnSearch& search, Query query, OutputFile& file);

}  // namespace gridpath
