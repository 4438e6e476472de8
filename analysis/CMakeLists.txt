jopt_layer(analysis PUBLIC jopt_ir)
