<?xml version="1.0" encoding="UTF-8"?>
<!--
  A standard JVM. docs/targets.md explains each element. The costs are those of a plausible interpreter: they
  steer the optimizer, and were measured on no machine.
-->
<target name="jvm">
  <parameter name="clock" value="1GHz" type="frequency" min="1MHz" max="100GHz"
             meaning="The processor's clock, which turns cycles into time"/>
  <parameter name="method-bytes" value="65535" min="16" max="65535" meaning="The longest method"/>
  <parameter name="argument-words" value="255" min="1" max="255" meaning="The most arguments, with the receiver"/>
  <parameter name="local-words" value="65280" min="1" max="65280" meaning="The most locals beyond the arguments"/>
  <parameter name="instance-words" value="1M" min="1" meaning="The largest object"/>
  <parameter name="stack-words" value="128k" min="32" meaning="The stack that a chain of calls can use"/>
  <parameter name="frame-words" value="10" min="0" max="1000" meaning="What a frame takes beyond its locals and operands"/>

  <semantics class-initialisation="lazy" reflection="yes" faults="exceptions" shared-fields="volatile"
             synchronized-methods="lock-on-call" iinc="keep"
             detects-null="getfield putfield iaload..saload iastore..sastore arraylength athrow monitorenter monitorexit
                           invokevirtual invokespecial invokeinterface"/>

  <instruction cycles="1" name="nop..dconst_1 iload_0..aload_3 istore_0..astore_3 pop pop2 dup"/>
  <instruction cycles="2" name="bipush sipush iload..aload istore..astore dup_x1..dsub ineg..dcmpg goto goto_w wide"/>
  <instruction cycles="3" name="ldc..ldc2_w ifeq..if_acmpne ifnull ifnonnull jsr ret jsr_w arraylength"/>
  <instruction cycles="4" name="imul..dmul getstatic..putfield"/>
  <instruction cycles="6" name="iaload..saload iastore..sastore"/>
  <instruction cycles="8" name="tableswitch checkcast instanceof"/>
  <instruction cycles="10" name="ireturn..return"/>
  <instruction cycles="14" name="aastore lookupswitch"/>
  <instruction cycles="24" name="idiv..drem monitorenter monitorexit"/>
  <instruction cycles="26" name="invokestatic invokespecial"/>
  <instruction cycles="30" name="invokevirtual"/>
  <instruction cycles="36" name="invokeinterface"/>
  <instruction cycles="40" name="new newarray anewarray"/>
  <instruction cycles="60" name="invokedynamic"/>
  <instruction cycles="300" name="athrow multianewarray"/>
</target>
