<tasks>
  <!-- The gate must be set before the parcel has passed it. -->
  <task method="conveyor.Gate.run" deadline="200us"/>
</tasks>
