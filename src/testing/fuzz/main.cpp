// This program runs the fuzz target that GRIDPATH_FUZZ_TARGET names, or lists the targets if it is
// unset. It writes the target's seeds to `corpus` in the working folder.

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>

#include "files/output_file.hpp"
#include "gridpath/error.hpp"
#include "testing/fuzz/targets.hpp"

namespace {

gridpath::fuzz::Target chosen;

void write_seeds() {
  std::filesystem::create_directories("corpus");
  for (std::size_t seed = 0; seed < chosen.seeds.size(); ++seed) {
    gridpath::write_file(fmt::format("corpus/seed-{}", seed), chosen.seeds[seed]);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* const name = std::getenv("GRIDPATH_FUZZ_TARGET");
  for (gridpath::fuzz::Target& target : gridpath::fuzz::make_targets("scratch")) {
    if (name == nullptr) {
      fmt::print("{}\n", target.name);
    } else if (target.name == name) {
      chosen = std::move(target);
      write_seeds();
      return 0;
    }
  }
  if (name != nullptr) {
    fmt::print(stderr, "there is no target named '{}'\n", name);
  }
  std::exit(name == nullptr ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen.read({reinterpret_cast<const char*>(data), size});
  } catch (const gridpath::Error&) {
    return 0;  // Throwing an `Error` is the correct response to bad input.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
