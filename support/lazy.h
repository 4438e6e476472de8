#pragma once

#include <functional>
#include <mutex>
#include <optional>

namespace jopt {

/// A value that is made when it is first used, by whichever thread that is.
template <class T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T& operator*() const {
    std::call_once(once_, [&] { value_.emplace(make_()); });
    return *value_;
  }
  const T* operator->() const { return &**this; }

 private:
  std::function<T()> make_;
  mutable std::once_flag once_;
  mutable std::optional<T> value_;
};

}  // namespace jopt
