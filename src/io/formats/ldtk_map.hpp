#pragma once

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Reads IntGrid layers of one level, from an LDtk project or from the level's own file.
[[nodiscard]] LoadedMap read_ldtk_map(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
