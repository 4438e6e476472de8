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
  <parameter name="cores" symbol="cores" value="1" min="1" max="16" meaning="The cores that share main memory"/>
  <parameter name="slot-cycles" value="3" min="3" max="64" meaning="With several cores, the cycles that each has the memory for"/>
  <parameter name="cache-bytes" value="4096" type="power-of-two" min="2048" max="1M" meaning="The size of the method cache"/>
  <parameter name="cache-blocks" value="16" type="power-of-two" min="1" max="1024" meaning="The blocks of the method cache"/>
  <parameter name="cache-policy" value="fifo" choices="fifo lru none ideal"
             meaning="What the method cache evicts; with none each access misses, and with ideal each one hits"/>
  <parameter name="fpu" value="no" type="switch" meaning="fadd, fsub, fmul and fdiv run on the FPU"/>
  <parameter name="hardware-reference-stores" value="no" type="switch"
             meaning="aastore and stores to reference fields run in microcode, without a write barrier"/>
  <parameter name="hardware-locks" value="yes" type="switch"
             meaning="The microcode has the lock unit's monitorenter and monitorexit, as it does since 2013"/>
  <parameter name="collections" value="yes" type="switch"
             meaning="An allocation can start a garbage collection; say no if the heap never fills"/>
  <parameter name="fixed-threads" value="no" type="switch"
             meaning="The set-up makes the same threads whatever it reads from devices"/>
  <parameter name="baud" value="115200" min="50" max="16M" meaning="The speed of the serial port, in bits per second"/>
  <parameter name="memory-bytes" value="1M" type="power-of-two" min="64k" max="16M" meaning="Main memory"/>
  <parameter name="scratchpad-bytes" value="1024" min="0" max="1M" meaning="On-chip memory, for the simulator"/>

  <parameter name="method-bytes" value="2044" min="16" max="2044" meaning="The longest method, as linked"/>
  <parameter name="argument-words" value="31" min="1" max="31" meaning="The most arguments, with the receiver"/>
  <parameter name="local-words" value="31" min="1" max="31" meaning="The most locals beyond the arguments"/>
  <parameter name="instance-words" value="31" min="1" max="31" meaning="The largest object"/>
  <parameter name="stack-words" value="175" min="32" max="16k" meaning="The on-chip stack; a chain of calls can use two words fewer"/>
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

  <!-- The outermost lock | a nested one. With several cores, the lock unit polls one in each cycle. -->
  <instruction cycles="29+5*([cores-1]-[cores-2])+[cores-1]" name="monitorenter"/>
  <instruction cycles="22+5*([cores-1]-[cores-2])+[cores-1]|15+5*([cores-1]-[cores-2])+[cores-1]" name="monitorexit"/>

  <!-- The call of a handler in the runtime, without the handler itself -->
  <instruction software="yes" cycles="82+[r-3]+[r-2]+[b-37]"
               name="fconst_1 fconst_2 dconst_1 aastore fadd dadd fsub dsub lmul..drem fneg dneg i2f i2d l2f..i2b i2s
                     fcmpl..dcmpg tableswitch lookupswitch athrow multianewarray"/>
  <instruction software="yes" cycles="86+[r-3]+[r-2]+[b-37]" name="newarray"/>
  <instruction software="yes" cycles="87+[r-3]+[r-2]+[b-37]" name="putfield_ref putstatic_ref"/>
  <instruction software="yes" cycles="92+r+[r-3]+[r-2]+[b-37]" name="new anewarray checkcast instanceof"/>

  <instruction cycles="1" name="jopsys_getvp"/>
  <instruction cycles="2" name="jopsys_setvp"/>
  <instruction cycles="4" name="jopsys_setsp"/>
  <instruction cycles="10+r" per-word="15+w" name="jopsys_int2ext"/>
  <instruction cycles="11+r" per-word="17+[r-4]" name="jopsys_ext2int"/>
  <!-- A word | the end of an object -->
  <instruction cycles="9+r+w|7" name="jopsys_memcpy"/>
  <instruction cycles="73+[r-3]+[r-2]+[b-37]" name="sys_int"/>
  <instruction cycles="75+[r-3]+[r-2]+[b-37]" name="sys_exc"/>
  <instruction unless="hardware-locks" cycles="21+5*([cores-1]-[cores-2])+[cores-1]|20+5*([cores-1]-[cores-2])+[cores-1]" name="monitorenter"/>
  <instruction unless="hardware-locks" cycles="22+5*([cores-1]-[cores-2])+[cores-1]|10+5*([cores-1]-[cores-2])+[cores-1]" name="monitorexit"/>

  <!-- Counted from the microcode and the VHDL, and not measured -->
  <instruction if="fpu" cycles="36" name="fadd fsub"/>
  <instruction if="fpu" cycles="64" name="fmul fdiv"/>
  <instruction if="hardware-reference-stores" cycles="10+2*r+w" name="aastore"/>
  <instruction if="hardware-reference-stores" cycles="9+r+w" name="putfield_ref"/>
  <instruction if="hardware-reference-stores" cycles="5+w" name="putstatic_ref"/>

  <!-- When an instruction uses main memory, as traced on the VHDL. The rest wait the longest at each access. -->
  <accesses name="ldc" first="5" steps="R2"/>
  <accesses name="ldc2_w" first="7" steps="R5/7 R2"/>
  <accesses name="getstatic getstatic_ref" first="3" steps="R2"/>
  <accesses name="putstatic" first="3" steps="W2"/>
  <accesses name="arraylength jopsys_getstatic" first="4" steps="R2"/>
  <accesses name="jopsys_putstatic" first="4" steps="W2"/>
  <accesses name="jopsys_rd jopsys_rdmem" first="2" steps="R2"/>
  <accesses name="jopsys_wr jopsys_wrmem" first="3" steps="W2"/>
  <accesses name="getfield getfield_ref" first="3" steps="R3 R2"/>
  <accesses name="jopsys_getfield" first="4" steps="R3 R2"/>
  <accesses name="putfield jopsys_memcpy" first="4" steps="R3 W2"/>
  <accesses name="jopsys_putfield" first="7" steps="R3 W2"/>
  <accesses name="iaload faload aaload baload caload saload" first="2" steps="R1 R1 R2"/>
  <accesses name="iastore fastore bastore castore sastore" first="4" steps="R1 R3 W2"/>
  <accesses name="getstatic_long" first="6" steps="R5/8 R2"/>
  <accesses name="putstatic_long" first="8" steps="W5 W2"/>
  <accesses name="getfield_long" first="7" steps="R9 R5/8 R2"/>
  <accesses name="putfield_long" first="9" steps="R11 W5 W2"/>
  <accesses name="laload daload" first="8" steps="R16 R10 R7 R2"/>
  <accesses name="lastore dastore" first="10" steps="R16 R12 W5/8 W2"/>
  <accesses name="invokestatic invokespecial" first="6" steps="R10 R9/12 R43/45" load="R9/11"/>
  <accesses name="invokevirtual" first="6" steps="R26 R9 R9/12 R43/45" load="R9/11"/>
  <accesses name="invokeinterface" first="6" steps="R26 R6 R6 R10 R9/12 R43/45" load="R9/11"/>
  <accesses name="invokesuper" first="6" steps="R26 R6 R14 R9/12 R43/45" load="R9/11"/>
  <accesses name="i2b i2s idiv irem lmul lookupswitch tableswitch" first="25" steps="R9/12 R43/45" load="R9/11"/>
  <accesses name="checkcast instanceof" first="21" steps="R14 R9/12 R43/45" load="R9/11"/>
  <accesses name="newarray" first="29" steps="R9/12 R43/45" load="R9/11"/>
  <accesses unless="hardware-reference-stores" name="aastore" first="25" steps="R9/12 R43/45" load="R9/11"/>
  <accesses unless="hardware-reference-stores" name="putfield_ref putstatic_ref" first="30" steps="R9/12 R43/45" load="R9/11"/>
  <accesses name="return" first="3" steps="R15/18" load="R9/12"/>
  <accesses name="ireturn freturn areturn" first="4" steps="R16/19" load="R9/12"/>
  <accesses name="lreturn dreturn" first="5" steps="R17/20" load="R9/12"/>

  <!-- An instruction whose check fails, up to sys_exc. With one wait state, a load past the end faults two cycles late. -->
  <fault name="getfield getfield_ref" null="8+r"/>
  <fault name="putfield putfield_ref" null="9+r"/>
  <fault name="getfield_long" null="13"/>
  <fault name="putfield_long" null="15"/>
  <fault name="invokevirtual invokeinterface" null="41+r"/>
  <fault name="iaload faload aaload baload caload saload" null="7+r" negative-index="7+r" past-end="9+3*r-3*[2-r]" late="2*[2-r]"/>
  <fault name="iastore fastore aastore bastore castore sastore" null="9+r" negative-index="9+r" past-end="12+2*r"/>
  <fault name="laload daload" null="14" negative-index="32+r" past-end="32+r"/>
  <fault name="lastore dastore" null="16" negative-index="34+r" past-end="34+r"/>

  <!-- What stands in for the handlers when the runtime is not there: what `jopt wcet` gives for each, once mended -->
  <handler name="fconst_1 fconst_2" cycles="29+2*r" stack-words="6" method-words="1"/>
  <handler name="dconst_1" cycles="39+3*r" stack-words="7" method-words="1"/>
  <handler name="i2b" cycles="44+r" stack-words="7" method-words="6"/>
  <handler name="i2s" cycles="56+4*r" stack-words="7" method-words="5"/>
  <handler name="idiv" cycles="2039+2*r" stack-words="12" method-words="40"/>
  <handler name="irem" cycles="1545+2*r" stack-words="11" method-words="34"/>
  <handler name="lmul" cycles="14955+r" stack-words="22" method-words="42"/>
  <handler name="ldiv" cycles="36070+3*r" stack-words="17" method-words="40"/>
  <handler name="lrem" cycles="25877+5*r" stack-words="17" method-words="37"/>

  <handler name="tableswitch" cycles="107+5*r" stack-words="13" method-words="19"/>
  <handler name="lookupswitch" cycles="130+6*r" per-step="29+r" stack-words="15" method-words="23"/>
  <handler name="checkcast" cycles="147+9*r" per-step="19+r" stack-words="13" method-words="63"/>
  <handler name="instanceof" cycles="147+9*r" per-step="19+r" stack-words="13" method-words="63"/>
  <handler name="aastore" cycles="162+11*r+3*w" stack-words="11" method-words="17"/>
  <handler name="putfield_ref" cycles="167+9*r+3*w" stack-words="12" method-words="17"/>
  <handler name="putstatic_ref" cycles="150+7*r+3*w" stack-words="12" method-words="15"/>
  <handler name="new" cycles="439+18*r+9*w" calls="1" stack-words="15" method-words="2 47"/>
  <handler name="newarray" cycles="459+17*r+9*w" calls="1" stack-words="21" method-words="2 55"/>
  <handler name="anewarray" cycles="494+18*r+10*w" calls="1" stack-words="23" method-words="7 55"/>
  <!-- Each step of these two makes calls, and is priced as if they missed. -->
  <handler name="multianewarray" cycles="1015+27*r+10*w" per-step="767+159*r+10*w" calls="4" stack-words="46" method-words="79 55 7 2"/>
  <handler name="athrow" cycles="632+27*r" per-step="599+160*r" calls="1" stack-words="37" method-words="72 63"/>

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
  <handler name="ddiv" cycles="387947+413*r" calls="71" stack-words="61" method-words="2 81 40 32 28 16 15 7 7 5 5 4 4"/>
  <handler name="drem" cycles="5481809+4832*r" calls="840" stack-words="55" method-words="2 46 32 28 16 15 7 7 5 5 4 4"/>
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
  <!-- The runtime itself. Any other class in its packages, such as a driver, is the application's. -->
  <runtime classes="
    com.jopdesign.sys.Const com.jopdesign.sys.DummyHandler com.jopdesign.sys.GC com.jopdesign.sys.GCStkWalk
    com.jopdesign.sys.JVM com.jopdesign.sys.JVMHelp com.jopdesign.sys.Memory com.jopdesign.sys.Native
    com.jopdesign.sys.RtThreadImpl com.jopdesign.sys.Scheduler com.jopdesign.sys.Startup
    com.jopdesign.io.HardwareObject com.jopdesign.io.IOFactory com.jopdesign.io.SerialPort com.jopdesign.io.SysDevice
    joprt.HwEvent joprt.RtThread joprt.SwEvent java.lang.Object java.lang.System"/>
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
  <threads class="com.jopdesign.sys.RtThreadImpl" start="startMission" wait="waitForNextPeriod blockEvent" fire="fire" place="setProcessor"
           event-class="joprt.SwEvent" bodies="handle handleAsyncEvent" scheduler-class="com.jopdesign.sys.Scheduler"
           device-class="com.jopdesign.io.SysDevice" periodic-priority="12" early-microseconds="200"
           tick-microseconds="1000000" restore-words="10" idle-words="40"/>
  <scopes class="com.jopdesign.sys.Memory" enter="enter" lend="executeInArea"/>
  <starts-cores class="com.jopdesign.sys.Startup" methods="setRunnable"/>
  <!-- The dearest heap is full of live references. The collector prints a message first. -->
  <collector class="com.jopdesign.sys.GC" start="gc_alloc" concurrent="setConcurrent" handle-words="8" words-per-handle="18"
             per-word="390+22*r+4*w" per-handle="800+50*r+14*w" characters="70" stack-words="64"/>
  <!-- Bounds assume that no software bytecode calls these. -->
  <failure class="com.jopdesign.sys.GC" methods="gc_alloc gc log"/>
  <failure class="com.jopdesign.sys.JVMHelp" methods="noim wr"/>
  <failure class="java.lang.System" methods="exit"/>
  <hardware class="com.jopdesign.io.HardwareObject" registers="yes"/>
  <hardware class="com.jopdesign.sys.JVMHelp" makes-handles="makeHWObject makeHWArray"/>
  <hardware class="*" makes-arrays="makeHWArray"/>

  <!-- What cannot be derived of the runtime and the library. Each holds only of the code with such a checksum:
       as javac writes it, after WCETPreprocess, and as ecj writes it. -->
  <!-- The port has room again when a character has left: 11 bits, which start at its next tick. -->
  <fact line="com.jopdesign.sys.JVMHelp.wr(I)V: loop time = 12 bits"
        code="330414b4324525e8 0e1c4510aab35ba7"/>
  <!-- After the first round, each finds at least 10 of the quotient's 63 bits. -->
  <fact line="com.jopdesign.sys.SoftFloat64.double_div(JJ)J: loop = 6"
        code="91794567d79a3e70 5d3af346b9b964fa d29b602ae57b3a5d"/>
  <!-- Each round takes 10, or 40, off the difference of the exponents. -->
  <fact line="com.jopdesign.sys.SoftFloat64.double_rem(JJ)J: loop = 205"
        code="78380cf4bfece107 43f9bad3a20c0791 5fe1413c63df731e"/>
  <fact line="com.jopdesign.sys.SoftFloat32.float_rem(II)I: loop = 7"
        code="8167b1d339521e13 5ce5e976a7806bdf 010eeeb9075578c5"/>
  <!-- Shifts of a mantissa that is not zero -->
  <fact line="com.jopdesign.sys.SoftFloat64.sqrt(J)J loop 1: loop = 52"
        code="e4339dd150f9c336 0d9b47e1f203a018 1ac38f56dd8c7f80"/>
  <fact line="com.jopdesign.sys.SoftFloat64.sqrt(J)J loop 2: loop = 54"
        code="e4339dd150f9c336 0d9b47e1f203a018 1ac38f56dd8c7f80"/>
  <fact line="com.jopdesign.sys.BitUtils.countLeadingZeros(I)I: loop = 8"
        code="e2ddbf881abb0921 5d66d43c6c97d524 8bee3b410a6a42b9"/>
</target>
