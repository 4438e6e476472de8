jopt_layer(prepare PUBLIC jopt_targets)
