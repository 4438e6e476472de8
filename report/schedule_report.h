#pragma once

#include "report/setting.h"
#include "report/table.h"
#include "schedule/schedule.h"

namespace jopt {

/// Each task with its margin.
Rows taskRows(const Setting& setting, const Schedule& schedule);
/// What each response is made of.
Rows responseRows(const Setting& setting, const Schedule& schedule);
/// Sentences on the utilisation, the stack and the heap.
std::vector<std::string> notesOn(const Setting& setting, const Schedule& schedule);
/// A line for each deadline that can be missed, and each stack that can overflow.
std::vector<std::string> failuresOf(const Setting& setting, const Schedule& schedule);

std::string scheduleSummary(const Setting& setting, const Schedule& schedule);
std::string scheduleJson(const Setting& setting, const Schedule& schedule);

/// `NAME may need 180 words of stack, and the target has 173: a > b (3 times) > c`.
std::string stackProblem(const std::string& name, const StackChain& chain, const Target& target);

}  // namespace jopt
