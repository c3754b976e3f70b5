weft_add_plugin(swarm hud.cpp shimmer.cpp swarm.cpp tour.cpp LINK weft::crowd weft::input_service)
