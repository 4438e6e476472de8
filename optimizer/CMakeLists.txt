jopt_layer(optimizer PUBLIC jopt_wcet)
