#include "targets/description/machine_opcode.h"

#include <array>
#include <utility>

namespace jopt {
namespace {

constexpr auto addedOpcodeNames = std::to_array<std::pair<MachineOpcode, std::string_view>>({
    {jop::invalidate, "jopsys_inval"},
    {jop::read, "jopsys_rd"},
    {jop::write, "jopsys_wr"},
    {jop::readMemory, "jopsys_rdmem"},
    {jop::writeMemory, "jopsys_wrmem"},
    {jop::readStack, "jopsys_rdint"},
    {jop::writeStack, "jopsys_wrint"},
    {jop::getSp, "jopsys_getsp"},
    {jop::setSp, "jopsys_setsp"},
    {jop::getVp, "jopsys_getvp"},
    {jop::setVp, "jopsys_setvp"},
    {jop::saveStack, "jopsys_int2ext"},
    {jop::restoreStack, "jopsys_ext2int"},
    {jop::reinterpret, "jopsys_nop"},
    {jop::invokeAddress, "jopsys_invoke"},
    {jop::conditionalMove, "jopsys_cond_move"},
    {jop::getStaticReference, "getstatic_ref"},
    {jop::putStaticReference, "putstatic_ref"},
    {jop::getFieldReference, "getfield_ref"},
    {jop::putFieldReference, "putfield_ref"},
    {jop::getStaticLong, "getstatic_long"},
    {jop::putStaticLong, "putstatic_long"},
    {jop::getFieldLong, "getfield_long"},
    {jop::putFieldLong, "putfield_long"},
    {jop::copyWord, "jopsys_memcpy"},
    {jop::getFieldAt, "jopsys_getfield"},
    {jop::putFieldAt, "jopsys_putfield"},
    {jop::invokeSuper, "invokesuper"},
    {jop::getStaticAt, "jopsys_getstatic"},
    {jop::putStaticAt, "jopsys_putstatic"},
    {jop::interrupt, "sys_int"},
    {jop::fault, "sys_exc"},
});

}  // namespace

std::string_view machineOpcodeName(MachineOpcode opcode) {
  if (opcode <= machineOpcode(Opcode::jsr_w)) return nameOf(static_cast<Opcode>(opcode));
  for (const auto& [added, name] : addedOpcodeNames) {
    if (added == opcode) return name;
  }
  return {};
}

std::optional<MachineOpcode> machineOpcodeNamed(std::string_view name) {
  if (const auto opcode = opcodeNamed(name)) return machineOpcode(*opcode);
  for (const auto& [added, addedName] : addedOpcodeNames) {
    if (addedName == name) return added;
  }
  return std::nullopt;
}

}  // namespace jopt
