#pragma once

#include "cli/common/command.hpp"

namespace gridpath::cli {

[[nodiscard]] Command solve_command();
[[nodiscard]] Command field_command();
[[nodiscard]] Command corridor_command();
[[nodiscard]] Command matrix_command();
[[nodiscard]] Command sight_command();
[[nodiscard]] Command draw_command();
[[nodiscard]] Command view_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command simulate_command();
[[nodiscard]] Command mapf_command();
[[nodiscard]] Command validate_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command race_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command convert_command();

/// Plans what `bench` would run with these arguments, so that `FileRegistry` knows its inputs.
void register_bench_inputs(const Words& arguments);

[[nodiscard]] inline Command root_command() {
  return {.name = "gridpath",
          .summary = "Find, check and benchmark paths on grid maps",
          .example = "gridpath solve maps/ring.csv --from 0,0 --to 4,4",
          .subcommands = {solve_command(), field_command(), corridor_command(), matrix_command(),
                          sight_command(), bench_command(), report_command(), compare_command(),
                          race_command(), simulate_command(), mapf_command(), validate_command(),
                          draw_command(), view_command(), check_command(), convert_command(),
                          generate_command(), list_command()}};
}

}  // namespace gridpath::cli
