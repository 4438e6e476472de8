jopt_layer(ir PUBLIC jopt_classfile)
