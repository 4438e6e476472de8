#include "analysis/reach/reflective_calls.h"

#include <initializer_list>
#include <unordered_map>
#include <vector>

namespace jopt {
namespace {

struct ReflectiveMethod {
  Symbol owner;
  Reflective kind;
};

using ReflectiveTable = std::unordered_map<Symbol, std::vector<ReflectiveMethod>>;

ReflectiveTable makeReflectiveTable() {
  ReflectiveTable table;
  const auto add = [&](Reflective kind, const char* owner, std::initializer_list<const char*> names) {
    for (const char* name : names) table[Symbol(name)].push_back({Symbol(owner), kind});
  };
  const char* const type = "java/lang/Class";
  const char* const lookup = "java/lang/invoke/MethodHandles$Lookup";
  using enum Reflective;

  add(FindsClass, type, {"forName"});
  add(FindsClass, "java/lang/ClassLoader", {"loadClass"});
  add(FindsClass, lookup, {"findClass"});
  add(FindsMember, type, {"getField", "getDeclaredField", "getMethod", "getDeclaredMethod"});
  add(FindsMember, lookup,
      {"findStatic", "findVirtual", "findSpecial", "findGetter", "findSetter", "findStaticGetter",
       "findStaticSetter", "findVarHandle", "findStaticVarHandle", "bind"});
  add(FindsMember, "java/util/concurrent/atomic/AtomicIntegerFieldUpdater", {"newUpdater"});
  add(FindsMember, "java/util/concurrent/atomic/AtomicLongFieldUpdater", {"newUpdater"});
  add(FindsMember, "java/util/concurrent/atomic/AtomicReferenceFieldUpdater", {"newUpdater"});
  add(ListsMembers, type,
      {"getFields", "getDeclaredFields", "getMethods", "getDeclaredMethods", "getClasses",
       "getDeclaredClasses", "getNestMembers"});
  add(ListsMembers, "java/beans/Introspector", {"getBeanInfo"});
  add(Constructs, type,
      {"newInstance", "getConstructor", "getDeclaredConstructor", "getConstructors",
       "getDeclaredConstructors"});
  add(Constructs, lookup, {"findConstructor"});
  add(DefinesClass, "java/lang/ClassLoader", {"defineClass"});
  add(DefinesClass, lookup, {"defineClass", "defineHiddenClass", "defineHiddenClassWithClassData"});
  add(MakesProxy, "java/lang/reflect/Proxy", {"newProxyInstance", "getProxyClass"});
  add(LoadsBundle, "java/util/ResourceBundle", {"getBundle"});
  add(Deserializes, "java/io/ObjectInput", {"readObject"});
  add(Deserializes, "java/io/ObjectInputStream", {"readUnshared"});
  add(WalksStack, "java/lang/Throwable", {"getStackTrace"});
  add(WalksStack, "java/lang/Thread", {"getStackTrace", "getAllStackTraces", "dumpStack"});
  add(WalksStack, "java/lang/StackWalker", {"walk", "forEach", "getCallerClass"});
  add(WalksStack, "java/lang/SecurityManager", {"getClassContext"});
  add(WalksStack, "sun/reflect/Reflection", {"getCallerClass"});
  add(ChecksCaller, "java/lang/invoke/MethodHandles", {"lookup"});
  add(ChecksCaller, "java/lang/reflect/Method", {"invoke"});
  add(ChecksCaller, "java/lang/reflect/Constructor", {"newInstance"});
  add(ChecksCaller, "java/lang/reflect/AccessibleObject", {"setAccessible", "trySetAccessible", "canAccess"});
  add(ChecksCaller, "java/lang/reflect/Field",
      {"get", "getBoolean", "getByte", "getChar", "getShort", "getInt", "getLong", "getFloat", "getDouble",
       "set", "setBoolean", "setByte", "setChar", "setShort", "setInt", "setLong", "setFloat", "setDouble"});
  add(ChecksCaller, "java/security/AccessController", {"doPrivileged", "doPrivilegedWithCombiner"});
  add(ChecksCaller, "java/util/ServiceLoader", {"load", "loadInstalled"});
  add(ChecksCaller, "java/util/logging/Logger",
      {"log", "severe", "warning", "info", "config", "fine", "finer", "finest"});
  return table;
}

}  // namespace

Reflective reflectiveKindOf(const Program& program, const MemberRef& method) {
  static const ReflectiveTable table = makeReflectiveTable();
  const auto named = table.find(method.name);
  if (named == table.end()) return Reflective::No;
  for (const ReflectiveMethod& known : named->second) {
    if (program.isSubtype(method.owner, known.owner)) return known.kind;
  }
  return Reflective::No;
}

}  // namespace jopt
