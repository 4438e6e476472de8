#include "support/parallel.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <mutex>

#include "support/file_ledger.h"

namespace jopt {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count == 1) return body(0);
  // Only the first failure is kept: when memory has run out, there is no room for one from each index.
  std::mutex mutex;
  std::size_t firstFailed = count;
  std::exception_ptr failure;
  FileLedger* const ledger = FileLedger::current();
  // Isolated, so that a waiting thread never picks up outer work while it holds a lock.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
      const FileLedger::Scope scope(ledger);
      try {
        body(index);
      } catch (...) {
        const std::scoped_lock lock(mutex);
        if (index > firstFailed) return;
        firstFailed = index;
        failure = std::current_exception();
      }
    });
  });
  if (failure) std::rethrow_exception(failure);
}

void withThreads(unsigned jobs, const std::function<void()>& work) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  tbb::task_arena(static_cast<int>(jobs == 0 ? cores : std::min(jobs, cores)))
      .execute([&, ledger = FileLedger::current()] {
        const FileLedger::Scope scope(ledger);
        work();
      });
}

}  // namespace jopt
