#include "multiagent/crowd/state/tick_budget.hpp"
namespace gridpath::world {
using Allowance = multiagent::TickBudget;
}
