#pragma once

#include "multiagent/crowd/situation.hpp"

namespace gridpath::world {

/// After a tick in which the unit could have moved. One that gets no nearer takes ever stronger
/// means: a fresh route, pushing, and a route that keeps off those at rest.
void note_headway(const Situation& situation, Unit& unit);

[[nodiscard]] bool is_stalled(const Unit& unit);
/// It has made no headway for longer than a knot takes to be noticed and untied.
[[nodiscard]] bool is_long_stalled(const Unit& unit);
/// Those means have failed, so only a search over several units can help.
[[nodiscard]] bool is_in_knot(const Unit& unit);

}  // namespace gridpath::world
