jopt_layer(optimizer PUBLIC jopt_prepare jopt_wcet)
