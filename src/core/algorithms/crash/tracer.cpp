#include "algorithms/crash/tracer.hpp"

#include <cstdlib>

#include "grid/point.hpp"

namespace gridpath {

Tracer::Tracer(const MoveGraph& graph, Query query, int to_hand, LoopCutter* cutter)
    : graph_(&graph), cutter_(cutter), query_(query), to_hand_(to_hand) {
  move_to(query.start);
}

void Tracer::retrace(LoopCutter& cutter) const {
  Tracer again(*graph_, query_, to_hand_, &cutter);
  while (again.advance() == Status::searching) {
  }
}

Status Tracer::advance() {
  if (!is_following_) {
    walk_line();
  } else {
    follow_wall();
    if (is_following_ && wall_ == wall_when_hit_ && at_ == on_line(progress_)) {
      return Status::no_path;
    }
  }
  return at_ == query_.goal ? Status::found : Status::searching;
}

Point Tracer::on_line(int distance) const {
  const Point offset = query_.goal - query_.start;
  const int length = manhattan(offset);
  const int across = ((distance * std::abs(offset.x)) + (length / 2)) / length;
  return query_.start + Point{sign(offset).x * across, sign(offset).y * (distance - across)};
}

void Tracer::walk_line() {
  const Point next = on_line(progress_ + 1);
  if (is_open(next)) {
    move_to(next);
  } else {
    is_following_ = true;
    wall_ = wall_when_hit_ = direction_of(next - at_);
  }
}

void Tracer::follow_wall() {
  const Direction heading = turned(wall_, 4 - to_hand_);
  const Point ahead = at_ + step(heading);
  const Point round_the_corner = ahead + step(wall_);
  if (is_open(ahead)) {
    move_to(ahead);
    if (is_following_ && is_open(round_the_corner)) {
      move_to(round_the_corner);
      wall_ = opposite(heading);
    }
  } else if (graph_->moves(at_).has(direction_of(round_the_corner - at_))) {
    move_to(round_the_corner);  // Between two walls, where the rules allow that.
    wall_ = opposite(heading);
  } else {
    wall_ = heading;
  }
}

void Tracer::move_to(Point cell) {
  at_ = cell;
  if (cutter_ != nullptr) {
    cutter_->visit(cell);
  }
  const int distance = manhattan(cell - query_.start);
  if (distance > progress_ && distance <= manhattan(query_.goal - query_.start) &&
      cell == on_line(distance)) {
    progress_ = distance;
    is_following_ = false;
  }
}

}  // namespace gridpath
