#pragma once

#include <shared_mutex>

namespace jopt {

/// From now on, SIGINT, SIGTERM and SIGHUP end the process only between outputs. Call it before any other
/// thread starts.
void deferInterruptsWhileWriting();

/// Hold this while writing an output, so that an interrupt leaves no draft of it behind.
[[nodiscard]] std::shared_lock<std::shared_mutex> holdOffInterrupts();

}  // namespace jopt
