<jobs>
  <defaults><args>--entry meter.Meter.step</args></defaults>
  <job name="bound" command="wcet"><arg>fast.jar</arg></job>
  <job name="${jar.stem} on ${board}" command="wcet">
    <vary name="jar" files="m*.jar"/>
    <vary name="board"><value>board</value><value>whole_target</value></vary>
    <args>${jar} --source-path src --flow-facts meter.facts --target ${board}.xml</args>
  </job>
</jobs>
