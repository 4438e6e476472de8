#pragma once

#include "report/schedule_report.h"

namespace jopt {

std::string schedulePage(const Setting& setting, const Schedule& schedule);

}  // namespace jopt
