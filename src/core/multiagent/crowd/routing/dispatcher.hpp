#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "multiagent/crowd/routing/lookout.hpp"
#include "multiagent/crowd/routing/route_search.hpp"

namespace gridpath::world {

/// Serves the units that ask for a route, one search at a time: the urgent ones first, by priority.
/// A search may take many ticks, while its unit walks on.
class Dispatcher {
 public:
  Dispatcher(Situation& situation, const CrowdSettings& settings)
      : situation_(&situation), lookout_(situation, settings), search_(situation) {}

  [[nodiscard]] Lookout& lookout() { return lookout_; }

  void serve(Allowance& allowance);
  /// After the units have moved.
  void note_moves();
  /// Its unit asks again.
  void abandon();
  [[nodiscard]] Activity activity() const;

 private:
  /// The searches of a job, of which each is tried when the one before has failed.
  enum class Stage : std::uint8_t { place, round_units, plain, careful, any_side, done };

  struct Job {
    UnitId unit = nobody;
    std::size_t epoch = 0;
    Need need = Need::none;
    bool is_urgent = false;
    Stage stage = Stage::done;
    Point start;
    /// It starts where the unit's route is cut.
    bool extends = false;
    bool will_wait = false;
    /// Its first place could not be reached.
    bool picks_again = false;
  };

  void line_up();
  [[nodiscard]] bool outranks_job(const Unit& unit) const;
  void begin(Unit& unit);
  [[nodiscard]] bool carry_on(Allowance& allowance);
  void begin_route(Unit& unit);
  void enter(Stage stage, Unit& unit);
  void succeed(Unit& unit);
  void fail(Unit& unit);
  [[nodiscard]] bool has_free_side(const Unit& unit) const;
  [[nodiscard]] bool fit_draft(const Unit& unit);
  void adopt_draft(Unit& unit);

  Situation* situation_;
  Lookout lookout_;
  RouteSearch search_;
  std::vector<UnitId> queue_;
  Job job_;
  /// The cells that the job's unit has walked since the job began.
  std::vector<Point> trail_;
  Route draft_;
};

}  // namespace gridpath::world
