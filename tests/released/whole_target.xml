<?xml version="1.0" encoding="UTF-8"?>
<!--
  JOP, the Java Optimized Processor. docs/targets.md explains each element.
  To describe your board, extend this file and set what differs:

    <target extends="jop">
      <set clock="60MHz" read-wait="3" write-wait="5" cache-bytes="2048" cache-blocks="8"/>
    </target>
-->
<target name="jop">
  <parameter name="clock" value="100MHz" type="frequency" min="1MHz" max="4GHz"
             meaning="The processor's clock, which turns cycles into time"/>
  <!-- The formulas are too low for fewer wait states than these. -->
  <parameter name="read-wait" symbol="r" value="1" min="1" max="1000" meaning="Wait states of a read from main memory"/>
  <parameter name="write-wait" symbol="w" value="2" min="2" max="1000" meaning="Wait states of a write to main memory"/>
  <parameter name="cache-bytes" value="4096" type="power-of-two" min="2048" max="1M" meaning="The size of the method cache"/>
  <parameter name="cache-blocks" value="16" type="power-of-two" min="1" max="1024" meaning="The blocks of the method cache"/>
  <parameter name="cache-policy" value="fifo" choices="fifo lru none ideal"
             meaning="What the method cache evicts; with none each access misses, and with ideal each one hits"/>
  <parameter name="fpu" value="no" type="switch" meaning="fadd, fsub, fmul and fdiv run on the FPU"/>
  <parameter name="hardware-reference-stores" value="no" type="switch"
             meaning="aastore and stores to reference fields run in microcode, without a write barrier"/>
  <parameter name="hardware-locks" value="yes" type="switch"
             meaning="The microcode has the lock unit's monitorenter and monitorexit, as it does since 2013"/>
  <parameter name="memory-bytes" value="1M" type="power-of-two" min="64k" max="16M" meaning="Main memory, for the simulator"/>
  <parameter name="scratchpad-bytes" value="1024" min="0" max="1M" meaning="On-chip memory, for the simulator"/>

  <parameter name="method-bytes" value="2044" min="16" max="2044" meaning="The longest method, as linked"/>
  <parameter name="argument-words" value="31" min="1" max="31" meaning="The most arguments, with the receiver"/>
  <parameter name="local-words" value="31" min="1" max="31" meaning="The most locals beyond the arguments"/>
  <parameter name="instance-words" value="31" min="1" max="31" meaning="The largest object"/>
  <parameter name="stack-words" value="175" min="32" max="16k" meaning="The on-chip stack that a chain of calls can use"/>
  <parameter name="frame-words" value="5" min="5" max="5" meaning="What a frame takes beyond its locals and operands"/>

  <semantics class-initialisation="eager" reflection="no" faults="hardware" shared-fields="any"
             synchronized-methods="lock-in-code" iinc="expand"
             detects-null="getfield putfield getfield_ref putfield_ref getfield_long putfield_long
                           iaload..saload iastore..sastore invokevirtual invokeinterface"/>

  <!-- Cycles. [x] is x or 0, whichever is more. a|b lists the paths that an instruction can take.
       b is the time to load a method of n words. Measured on the VHDL, except where it says otherwise. -->
  <method-load hit="4" miss="6+(n+1)*(1+r)"/>

  <instruction cycles="1" name="nop..iconst_5 fconst_0 iload_0..iload_3 fload_0..fload_3 aload_0..aload_3
                                istore_0..istore_3 fstore_0..fstore_3 astore_0..astore_3 pop dup
                                iadd isub ishl ishr iushr iand ior ixor jopsys_nop"/>
  <instruction cycles="2" name="lconst_0 lconst_1 dconst_0 bipush iload fload aload istore fstore astore pop2 i2c
                                lload_0..lload_2 dload_0..dload_2 lstore_0..lstore_2 dstore_0..dstore_2"/>
  <instruction cycles="3" name="sipush l2i jopsys_rdint jopsys_wrint jopsys_getsp"/>
  <instruction cycles="4" name="ifeq..goto ifnull ifnonnull swap ineg jopsys_inval"/>
  <instruction cycles="5" name="dup_x1 i2l jopsys_cond_move"/>
  <instruction cycles="6" name="dup2"/>
  <instruction cycles="7" name="dup_x2"/>
  <instruction cycles="8" name="dup2_x1 land lor lxor iinc"/>
  <instruction cycles="10" name="dup2_x2"/>
  <instruction cycles="11" name="lload dload lload_3 dload_3 lstore dstore lstore_3 dstore_3"/>
  <instruction cycles="19" name="imul"/>
  <instruction cycles="26" name="ladd"/>
  <instruction cycles="38" name="lsub"/>
  <instruction cycles="34" name="lneg"/>
  <!-- By 1 to 31 bits | by 32 to 63 | by 0 -->
  <instruction cycles="28|22|7" name="lshl lushr"/>
  <instruction cycles="28|24|7" name="lshr"/>
  <!-- Unequal with the same sign | equal | only the first is negative | only the second is -->
  <instruction cycles="85|78|31|18" name="lcmp"/>

  <instruction cycles="7+r" name="ldc"/>
  <instruction cycles="8+r" name="ldc_w"/>
  <instruction cycles="17+[r-2]+[r-1]" name="ldc2_w"/>
  <instruction cycles="6+3*r" name="iaload faload aaload baload caload saload"/>
  <instruction cycles="43+4*r" name="laload daload"/>
  <instruction cycles="10+2*r+w" name="iastore fastore bastore castore sastore"/>
  <instruction cycles="48+2*r+w+[w-3]" name="lastore dastore"/>
  <instruction cycles="6+r" name="arraylength jopsys_getstatic"/>
  <instruction cycles="6+w" name="jopsys_putstatic"/>
  <instruction cycles="5+r" name="getstatic getstatic_ref"/>
  <instruction cycles="5+w" name="putstatic"/>
  <instruction cycles="8+2*r" name="getfield getfield_ref"/>
  <instruction cycles="9+r+w" name="putfield"/>
  <instruction cycles="9+2*r" name="jopsys_getfield"/>
  <instruction cycles="12+r+w" name="jopsys_putfield"/>
  <instruction cycles="16+r+[r-3]" name="getstatic_long"/>
  <instruction cycles="17+w+[w-2]" name="putstatic_long"/>
  <instruction cycles="26+2*r+[r-3]" name="getfield_long"/>
  <instruction cycles="29+r+w+[w-2]" name="putfield_long"/>
  <!-- Main memory | a device -->
  <instruction cycles="4+r|5" name="jopsys_rd jopsys_rdmem"/>
  <instruction cycles="5+w|6" name="jopsys_wr jopsys_wrmem"/>

  <instruction cycles="73+r+[r-3]+[r-2]+[b-37]" name="invokestatic invokespecial"/>
  <instruction cycles="98+2*r+[r-3]+[r-2]+[b-37]" name="invokevirtual"/>
  <instruction cycles="109+3*r+[r-3]+[r-2]+[b-37]" name="invokesuper"/>
  <instruction cycles="111+4*r+[r-3]+[r-2]+[b-37]" name="invokeinterface"/>
  <instruction cycles="65+[r-3]+[r-2]+[b-37]" name="jopsys_invoke"/>
  <instruction cycles="21+[r-3]+[b-9]" name="return"/>
  <instruction cycles="23+[r-3]+[b-10]" name="ireturn freturn areturn"/>
  <instruction cycles="25+[r-3]+[b-11]" name="lreturn dreturn"/>

  <!-- On a single core. The outermost lock | a nested one -->
  <instruction cycles="29" name="monitorenter"/>
  <instruction cycles="22|15" name="monitorexit"/>

  <!-- The call of a handler in the runtime, without the handler itself -->
  <instruction software="yes" cycles="82+[r-3]+[r-2]+[b-37]"
               name="fconst_1 fconst_2 dconst_1 aastore fadd dadd fsub dsub lmul..drem fneg dneg i2f i2d l2f..i2b i2s
                     fcmpl..dcmpg tableswitch lookupswitch athrow multianewarray"/>
  <instruction software="yes" cycles="86+[r-3]+[r-2]+[b-37]" name="newarray"/>
  <instruction software="yes" cycles="87+[r-3]+[r-2]+[b-37]" name="putfield_ref putstatic_ref"/>
  <instruction software="yes" cycles="92+r+[r-3]+[r-2]+[b-37]" name="new anewarray checkcast instanceof"/>

  <!-- Counted from the microcode and the VHDL, and not measured -->
  <instruction cycles="1" name="jopsys_getvp"/>
  <instruction cycles="2" name="jopsys_setvp"/>
  <instruction cycles="4" name="jopsys_setsp"/>
  <instruction cycles="10+r" per-word="15+w" name="jopsys_int2ext"/>
  <instruction cycles="11+r" per-word="17+[r-4]" name="jopsys_ext2int"/>
  <instruction cycles="9+r+w" name="jopsys_memcpy"/>
  <instruction cycles="73+[r-3]+[r-2]+[b-37]" name="sys_int"/>
  <instruction cycles="75+[r-3]+[r-2]+[b-37]" name="sys_exc"/>
  <instruction unless="hardware-locks" cycles="19" name="monitorenter"/>
  <instruction unless="hardware-locks" cycles="20|10" name="monitorexit"/>
  <instruction if="fpu" cycles="36" name="fadd fsub"/>
  <instruction if="fpu" cycles="64" name="fmul fdiv"/>
  <instruction if="hardware-reference-stores" cycles="10+2*r+w" name="aastore"/>
  <instruction if="hardware-reference-stores" cycles="9+r+w" name="putfield_ref"/>
  <instruction if="hardware-reference-stores" cycles="5+w" name="putstatic_ref"/>

  <!-- What stands in for the handlers when the runtime is not there: what `jopt wcet` gives for each of them -->
  <handler name="fconst_1 fconst_2" cycles="29+2*r" stack-words="6" method-words="1"/>
  <handler name="dconst_1" cycles="39+3*r" stack-words="7" method-words="1"/>
  <handler name="i2b" cycles="44+r" stack-words="7" method-words="6"/>
  <handler name="i2s" cycles="56+4*r" stack-words="7" method-words="5"/>
  <handler name="idiv" cycles="2024+2*r" stack-words="11" method-words="32"/>
  <handler name="irem" cycles="1530+2*r" stack-words="10" method-words="25"/>
  <handler name="lmul" cycles="14955+r" stack-words="22" method-words="42"/>
  <handler name="ldiv" cycles="36070+3*r" stack-words="17" method-words="40"/>
  <handler name="lrem" cycles="25612+3*r" stack-words="13" method-words="32"/>

  <handler name="tableswitch" cycles="107+5*r" stack-words="13" method-words="19"/>
  <handler name="lookupswitch" cycles="130+6*r" per-step="29+r" stack-words="15" method-words="23"/>
  <handler name="checkcast" cycles="106+6*r" per-step="19+r" stack-words="13" method-words="24"/>
  <handler name="instanceof" cycles="106+6*r" per-step="19+r" stack-words="13" method-words="21"/>
  <handler name="aastore" cycles="162+11*r+3*w" stack-words="11" method-words="17"/>
  <handler name="putfield_ref" cycles="167+9*r+3*w" stack-words="12" method-words="17"/>
  <handler name="putstatic_ref" cycles="150+7*r+3*w" stack-words="12" method-words="15"/>
  <handler name="new" cycles="439+18*r+9*w" calls="1" stack-words="15" method-words="2 43"/>
  <handler name="newarray anewarray" cycles="459+17*r+9*w" calls="1" stack-words="21" method-words="2 50"/>
  <!-- Each step of these two makes calls, and is priced as if they missed. -->
  <handler name="multianewarray" cycles="980+26*r+9*w" per-step="767+159*r+10*w" calls="4" stack-words="44" method-words="79 50 2 2"/>
  <handler name="athrow" cycles="632+27*r" per-step="516+115*r" calls="1" stack-words="37" method-words="72 21"/>

  <handler name="fadd" cycles="2275+89*r" calls="16" stack-words="53" method-words="2 69 21 16 14 9 6 5 4 4 4 4"/>
  <handler name="fsub" cycles="2378+94*r" calls="17" stack-words="61" method-words="2 69 21 16 14 9 6 5 4 4 4 4 3"/>
  <handler name="fmul" cycles="17466+91*r" calls="17" stack-words="50" method-words="2 42 32 21 16 14 12 10 7 6 4 4 4 4"/>
  <handler name="fdiv" cycles="54419+112*r" calls="21" stack-words="57" method-words="2 64 42 40 21 16 14 12 10 7 6 4 4 4 4"/>
  <handler name="frem" cycles="182210+119*r" calls="22" stack-words="48" method-words="2 39 32 25 21 16 14 6 5 4 4 4 4"/>
  <handler name="fneg" cycles="31+2*r" stack-words="7" method-words="2"/>
  <handler name="fcmpl fcmpg" cycles="486+21*r" calls="4" stack-words="21" method-words="2 11 6 4"/>
  <handler name="dadd" cycles="5153+117*r" calls="17" stack-words="61" method-words="2 75 28 16 15 10 7 7 5 5 4 4"/>
  <handler name="dsub" cycles="5275+123*r" calls="18" stack-words="72" method-words="2 75 28 16 15 10 7 7 5 5 4 4 3"/>
  <handler name="dmul" cycles="65216+133*r" calls="21" stack-words="70" method-words="2 75 42 28 16 15 7 7 5 5 4 4"/>
  <handler name="ddiv" cycles="14469581+9719*r" calls="1847" stack-words="61" method-words="2 81 40 32 28 16 15 7 7 5 5 4 4"/>
  <handler name="drem" cycles="5460949+4437*r" calls="840" stack-words="55" method-words="2 46 32 28 16 15 7 7 5 5 4 4"/>
  <handler name="dneg" cycles="49+3*r" stack-words="9" method-words="2"/>
  <handler name="dcmpl dcmpg" cycles="1191+25*r" calls="4" stack-words="27" method-words="2 17 6 5"/>
  <handler name="i2f" cycles="844+28*r" calls="5" stack-words="40" method-words="2 21 16 14 5 5"/>
  <handler name="i2d" cycles="1917+41*r" calls="7" stack-words="51" method-words="2 28 16 15 7 6 2"/>
  <handler name="l2f" cycles="1684+42*r" calls="8" stack-words="43" method-words="2 21 16 14 12 10 7 6"/>
  <handler name="l2d" cycles="1998+39*r" calls="6" stack-words="44" method-words="2 28 16 15 7 6"/>
  <handler name="f2i" cycles="1067+33*r" calls="5" stack-words="37" method-words="2 24 8 6 4 4"/>
  <handler name="f2l" cycles="754+24*r" calls="4" stack-words="27" method-words="2 24 6 4 4"/>
  <handler name="f2d" cycles="2318+65*r" calls="11" stack-words="48" method-words="2 28 20 16 15 7 6 4 4 4 4"/>
  <handler name="d2i" cycles="1435+38*r" calls="5" stack-words="40" method-words="2 27 8 7 5 4"/>
  <handler name="d2l" cycles="1121+29*r" calls="4" stack-words="29" method-words="2 27 7 5 4"/>
  <handler name="d2f" cycles="2766+78*r" calls="13" stack-words="47" method-words="2 21 20 16 14 12 10 7 7 5 5 4 4"/>

  <!-- What the linker does -->
  <image boot-class="com.jopdesign.sys.Startup" boot-method="boot" fault-class="com.jopdesign.sys.JVMHelp"
         interpreted-initialiser-words="256"/>
  <rewrite name="getstatic" of="reference" to="getstatic_ref"/>
  <rewrite name="putstatic" of="reference" to="putstatic_ref"/>
  <rewrite name="getfield" of="reference" to="getfield_ref"/>
  <rewrite name="putfield" of="reference" to="putfield_ref"/>
  <rewrite name="getstatic" of="two-words" to="getstatic_long"/>
  <rewrite name="putstatic" of="two-words" to="putstatic_long"/>
  <rewrite name="getfield" of="two-words" to="getfield_long"/>
  <rewrite name="putfield" of="two-words" to="putfield_long"/>
  <rewrite name="invokespecial" of="superclass" to="invokesuper"/>

  <native class="com.jopdesign.sys.Native" methods="condMove condMoveRef" to="jopsys_cond_move" effect="pure"/>
  <native class="com.jopdesign.sys.Native" to="jopsys_nop" effect="reinterpret"
          methods="makeLong toInt toLong toFloat toDouble toObject toIntArray toRtThreadImpl"/>
  <native class="com.jopdesign.sys.Native" methods="rd" to="jopsys_rd" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="rdMem" to="jopsys_rdmem" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="getField" to="jopsys_getfield" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="getStatic" to="jopsys_getstatic" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="arrayLoad" to="iaload" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="arrayLength" to="arraylength" effect="read"/>
  <native class="com.jopdesign.sys.Native" methods="wr" to="jopsys_wr" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="wrMem" to="jopsys_wrmem" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="putField" to="jopsys_putfield" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="putStatic" to="jopsys_putstatic" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="arrayStore" to="iastore" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="memCopy" to="jopsys_memcpy" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="invalidate" to="jopsys_inval" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="lock" to="monitorenter" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="unlock monitorExit" to="monitorexit" effect="write"/>
  <native class="com.jopdesign.sys.Native" methods="rdIntMem" to="jopsys_rdint" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="wrIntMem" to="jopsys_wrint" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="getSP" to="jopsys_getsp" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="setSP" to="jopsys_setsp" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="getVP" to="jopsys_getvp" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="setVP" to="jopsys_setvp" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="int2extMem" to="jopsys_int2ext" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="ext2intMem" to="jopsys_ext2int" effect="frame"/>
  <native class="com.jopdesign.sys.Native" methods="invoke" to="jopsys_invoke" effect="invoke"/>

  <!-- What the runtime relies on -->
  <runtime packages="com.jopdesign.sys com.jopdesign.io joprt java javax" handler-class="com.jopdesign.sys.JVM"/>
  <root class="com.jopdesign.sys.Startup" methods="boot"/>
  <root class="com.jopdesign.sys.JVMHelp" methods="nullPoint arrayBound monitorState except"/>
  <root class="com.jopdesign.sys.JVMHelp" methods="interrupt" concurrent="yes"/>
  <root class="java.lang.Runnable" methods="run" concurrent="yes"/>
  <root class="joprt.RtThread" methods="run" concurrent="yes"/>
  <pinned class="com.jopdesign.sys.JVM" methods="*"/>
  <pinned class="com.jopdesign.sys.JVMHelp" methods="interrupt nullPoint arrayBound monitorState except"/>
  <pinned class="java.lang.Object" methods="&lt;init&gt;"/>
  <pinned class="java.lang.String" layout="yes"/>
  <!-- A new thread's stack is a copy of this method's frame. -->
  <fixed-code class="com.jopdesign.sys.RtThreadImpl" methods="startThread"/>
  <!-- Bounds assume that no software bytecode calls these. -->
  <failure class="com.jopdesign.sys.GC" methods="gc_alloc gc log"/>
  <failure class="com.jopdesign.sys.JVMHelp" methods="noim wr"/>
  <failure class="java.lang.System" methods="exit"/>
  <hardware class="com.jopdesign.io.HardwareObject" registers="yes"/>
  <hardware class="com.jopdesign.sys.JVMHelp" makes-handles="makeHWObject makeHWArray"/>
  <hardware class="*" makes-arrays="makeHWArray"/>
</target>
