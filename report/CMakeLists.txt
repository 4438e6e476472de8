jopt_layer(report PUBLIC jopt_optimizer nlohmann_json::nlohmann_json)
