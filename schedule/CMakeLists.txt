jopt_layer(schedule PUBLIC jopt_wcet)
