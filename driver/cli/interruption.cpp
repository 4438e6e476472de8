#include "driver/cli/interruption.h"

#include <csignal>
#include <mutex>
#include <thread>

namespace jopt {
namespace {

std::shared_mutex outputsBeingWritten;

}  // namespace

void deferInterruptsWhileWriting() {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files then fails the write, as a full disk does.
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&interrupts, signal);  // nohup must keep working.
  }
  pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
  std::thread([interrupts] {
    int signal = 0;
    sigwait(&interrupts, &signal);
    const std::scoped_lock noMoreOutputs(outputsBeingWritten);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
    std::raise(signal);
  }).detach();
}

std::shared_lock<std::shared_mutex> holdOffInterrupts() {
  return std::shared_lock(outputsBeingWritten);
}

}  // namespace jopt
