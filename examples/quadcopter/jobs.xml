<?xml version="1.0" encoding="UTF-8"?>
<!-- After `make`, `jopt batch jobs.xml` shows what each size limit buys with fast and with slow memory. -->
<jobs>
  <defaults><args>--main app.Main --entry app.Control.step --source-path src</args></defaults>
  <job name="read-wait ${wait}, size ${size}" command="optimize">
    <vary name="wait"><value>1</value><value>3</value></vary>
    <vary name="size"><value>100%</value><value>110%</value><value>150%</value></vary>
    <args>build/app.jar --set read-wait=${wait} --max-code-size ${size} -o build/trials/${wait}-${size}.jar</args>
  </job>
</jobs>
