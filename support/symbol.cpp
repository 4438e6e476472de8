#include "support/symbol.h"

#include <array>
#include <deque>
#include <mutex>
#include <unordered_set>

namespace jopt {
namespace {

struct SymbolKey {
  std::string_view text;
  std::size_t hash;
  const Symbol::Entry* entry;

  bool operator==(const SymbolKey& other) const { return text == other.text; }
};

struct SymbolKeyHash {
  std::size_t operator()(const SymbolKey& key) const noexcept { return key.hash; }
};

struct SymbolShard {
  std::mutex mutex;
  std::deque<Symbol::Entry> entries;
  std::unordered_set<SymbolKey, SymbolKeyHash> index;
};

}  // namespace

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  // Never destroyed: symbols outlive every static that holds one.
  static auto& shards = *new std::array<SymbolShard, 16>;
  const std::size_t hash = std::hash<std::string_view>()(text);
  SymbolShard& shard = shards[(hash >> 32) % shards.size()];
  const std::scoped_lock lock(shard.mutex);
  if (const auto known = shard.index.find({text, hash, nullptr}); known != shard.index.end()) {
    entry_ = known->entry;
    return;
  }
  entry_ = &shard.entries.emplace_back(Entry{std::string(text), hash});
  shard.index.insert({entry_->text, hash, entry_});
}

}  // namespace jopt
