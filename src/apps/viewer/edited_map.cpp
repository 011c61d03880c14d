#include "viewer/edited_map.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "formats/common/rule_text.hpp"

namespace gridpath::cli {
namespace {

Grid painted(Grid grid, const std::vector<PaintedRun>& edits) {
  for (const auto& [first, count, cost] : edits) {
    for (CellIndex cell = first; cell < first + count; ++cell) {
      grid.set_cost(grid.extent().point_at(cell), cost);
    }
  }
  return grid;
}

}  // namespace

SharedPathfinder::SharedPathfinder(std::shared_ptr<const Grid> grid, const std::string& algorithm,
                                   Rules rules)
    : algorithm_(algorithm) {
  const auto report = [signals = signals_](double fraction) {
    signals->fraction = fraction;
    return signals->is_wanted.load();
  };
  std::packaged_task<Pathfinder()> prepare([grid = std::move(grid), algorithm, rules, report] {
    return Pathfinder(grid->view(), algorithm, rules,
                      {.on_progress = report, .spell = spell_as_flag});
  });
  result_ = prepare.get_future().share();
  if (is_plugin(algorithm)) {
    prepare();  // A plugin cannot be cancelled, and must not overlap with its next call.
  } else {
    std::thread(std::move(prepare)).detach();
  }
}

const Pathfinder& SharedPathfinder::await(SharedProgress& progress) const {
  while (result_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
    progress.report(algorithm_, signals_->fraction.load());
  }
  return result_.get();
}

/// Every edit prepares all algorithms afresh. Updating their indexes would be quicker, but could
/// give a different path from the command that the page shows.
EditedMap::EditedMap(const Grid& original, const PageRequest& request)
    : edits_(request.edits),
      rules_(request.rules),
      grid_(std::make_shared<const Grid>(painted(original, request.edits))) {}

std::shared_ptr<const SharedPathfinder> EditedMap::pathfinder(const std::string& algorithm) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(pathfinders_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const SharedPathfinder> shared = pathfinders_[algorithm].lock();
  if (!shared) {
    shared = std::make_shared<const SharedPathfinder>(grid_, algorithm, rules_);
    pathfinders_[algorithm] = shared;
  }
  return shared;
}

}  // namespace gridpath::cli
