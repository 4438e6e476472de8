<target name="board" extends="jop">
  <set clock="60MHz"/>
  <set read-wait="3" write-wait="5"/>
  <set cache-bytes="2048" cache-blocks="8"/>
</target>
