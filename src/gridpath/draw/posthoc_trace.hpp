#pragma once

#include "gridpath/draw/scene.hpp"
#include "gridpath/files/output_file.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Writes a search as a trace for the Posthoc viewer, event by event.
void write_posthoc_trace(const DrawnSearch& search, Query query, OutputFile& file);

}  // namespace gridpath
