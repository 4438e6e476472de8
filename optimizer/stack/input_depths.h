#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "optimizer/stack/frame_use.h"

namespace jopt {

/// How deep the stack was in the input when it ran what is now an instruction of some method. An instruction
/// is traced by its origin, through the calls that were inlined. Figures are words from the start of that
/// method's frame.
class InputDepths {
 public:
  explicit InputDepths(const Context& context);

  /// A method that was added since counts with the code that it has when it is first asked for.
  const FrameUse& frameOf(const Method& method);

  /// A depth that the input reaches in every run of `method` that comes to this origin.
  unsigned reachedWith(const Method& method, Origin origin);
  /// Where the frame of `callee` started, for each such call at this origin.
  std::vector<unsigned> basesOf(const Method& method, Origin origin, const Method* callee);

 private:
  struct OriginHash {
    std::size_t operator()(Origin origin) const { return origin.hash(); }
  };

  /// A line of the input, and the start of its method's frame.
  struct Place {
    const Method* method;
    Origin origin;
    unsigned base;
  };

  struct Input {
    FrameUse frame;
    std::unordered_map<Origin, unsigned, OriginHash> heights;  ///< The greatest at each origin.
    std::optional<unsigned> alwaysReached;
    std::unordered_map<Origin, std::vector<Place>, OriginHash> traced;
  };

  Input& inputOf(const Method& method);
  const std::vector<Place>& trace(const Method& method, Origin origin);
  unsigned alwaysReachedBy(const Method& method);

  const Context& context_;
  std::unordered_map<const Method*, Input> inputs_;
};

}  // namespace jopt
