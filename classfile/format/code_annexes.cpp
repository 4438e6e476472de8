#include "classfile/format/code_annexes.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/format/attribute_reader.h"
#include "classfile/format/code_reader.h"
#include "classfile/format/stack_map_table.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

bool namesRemovedClass(const Program& program, const StackMap& frames) {
  const auto isRemoved = [&](const FrameType& type) {
    return program.wasRemoved(isArrayClass(type.name) ? classInDescriptor(type.name) : type.name);
  };
  return std::ranges::any_of(frames, [&](const StackMapFrame& frame) {
    return std::ranges::any_of(frame.locals, isRemoved) || std::ranges::any_of(frame.stack, isRemoved);
  });
}

}  // namespace

bool keepsItsInstructions(const Class& owner, const Method& method, const Code& code) {
  const Method* const original =
      owner.file ? owner.file->content.findMethod(method.name, method.descriptor) : nullptr;
  if (!original || !original->code || original->isStatic() != method.isStatic()) return false;
  const Code& before = *original->code;
  return owner.majorVersion == owner.file->content.majorVersion &&
         (&before == &code || (before.instructions == code.instructions && before.handlers == code.handlers &&
                               before.maxLocals <= code.maxLocals));
}

CodeAnnexes AnnexSource::annexesOf(const Method& method, const CodeLayout& layout) {
  if (!keepsItsInstructions(owner_, method, *layout.code)) return {computed(method, *layout.code)};
  CodeAnnexes annexes = original(method, layout);
  if (namesRemovedClass(program_, annexes.frames) && withoutUnreachableCode(layout.code) == layout.code) {
    annexes.frames = computed(method, *layout.code);
  }
  return annexes;
}

CodeAnnexes AnnexSource::original(const Method& method, const CodeLayout& layout) {
  if (!outline_) outline_ = outlineOf(owner_.file->bytes);
  const auto raw =
      std::ranges::find(outline_->methods, method.ref(), [](const auto& each) { return each.member.ref(); });
  const auto body = std::ranges::find(raw->attributes, Symbol("Code"), &RawAttribute::name);
  const DecodedCode decoded = readCode(body->content, outline_->pool, method.ref(), owner_.sourceFile);
  const OffsetMover moveOffset = [&](unsigned offset) {
    // Some compilers leave offsets that are a little out in type annotations.
    return layout.offsets[std::ranges::upper_bound(decoded.offsets, offset) - decoded.offsets.begin() - 1];
  };
  CodeAnnexes annexes;
  for (const RawAttribute& attribute : decoded.otherAttributes) {
    if (attribute.name == "StackMapTable") {
      annexes.frames = readStackMapTable(attribute.content, outline_->pool, decoded.offsets);
    } else if (auto annotations = readPassedOnAttribute(attribute, outline_->pool, moveOffset)) {
      annexes.typeAnnotations.emplace_back(std::move(*annotations));
    }
  }
  return annexes;
}

StackMap AnnexSource::computed(const Method& method, const Code& code) const {
  const InferredTypes types = inferTypes(program_, method, code);
  if (types.failure && !types.failure->classIsMissing) {
    throw InternalFault(fmt::format("its new code fails verification at instruction {}: {}",
                                    types.failure->at, types.failure->reason));
  }
  // With a subroutine, the JVM falls back on its old verifier.
  const bool hasSubroutine = std::ranges::count(code.instructions, Opcode::jsr, &Instruction::opcode) > 0;
  return owner_.majorVersion < stackMapVersion || hasSubroutine ? StackMap()
                                                                : stackMapOf(method, code, types);
}

}  // namespace jopt
