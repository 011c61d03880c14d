#pragma once

#include <vector>

#include "formats/cell_reader.hpp"
#include "formats/json_reader.hpp"

namespace gridpath {

/// Builds a grid from a JSON array of rows as it streams past.
class JsonRows final : public JsonHandler {
 public:
  JsonRows(Cells cells, const Legend& legend) : reader_(cells, legend) {}

  void on_begin(bool is_array) override;
  void on_end() override;
  void on_key(std::string_view) override {}
  void on_scalar(JsonScalar kind, std::string_view text) override;

  [[nodiscard]] LoadedMap finish() &&;

 private:
  [[nodiscard]] Error fault_at_cell(std::string_view cause) const;

  CellReader reader_;
  int depth_ = 0;
  std::vector<double> row_;
  Grid grid_;
};

}  // namespace gridpath
