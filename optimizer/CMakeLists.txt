jopt_layer(optimizer PUBLIC jopt_prepare jopt_symbolic jopt_wcet)
