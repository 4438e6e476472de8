#pragma once

#include <span>
#include <string>

#include "targets/profile.h"
#include "wcet/model/unbounded_places.h"

namespace jopt {

/// A flow-fact file in which every line is a comment, so that nothing counts until the user has checked it.
/// `profile` may be null.
std::string suggestedFacts(std::span<const UnboundedGroup> groups, const Program& program,
                           const Profile* profile);

/// Whether the text has a fact outside comments, and so is not as it was suggested.
bool statesFacts(const std::string& text);

}  // namespace jopt
