jopt_layer(witness PUBLIC jopt_wcet jopt_symbolic)
