#pragma once

#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace jopt {

/// Collects warnings from any thread. They come out sorted and once each, whatever order they arose in.
class Diagnostics {
 public:
  void warn(std::string message) {
    const std::scoped_lock lock(mutex_);
    warnings_.insert(std::move(message));
  }

  std::set<std::string> takeWarnings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warnings_, {});
  }

 private:
  std::mutex mutex_;
  std::set<std::string> warnings_;
};

}  // namespace jopt
