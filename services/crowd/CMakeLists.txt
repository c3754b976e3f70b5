weft_add_module(crowd
    src/agent_entities.cpp src/agent_group.cpp src/agent_store.cpp src/crowd.cpp src/crowd_group.cpp src/group_cache.cpp
    src/group_desires.cpp src/group_list.cpp src/group_presentation.cpp src/group_settings.cpp src/module_stack.cpp
    src/span_guard.cpp src/spawner.cpp
    PUBLIC weft::collision weft::steering)
weft_embed(weft_crowd kCrowdModels models/Agent.flat models/AgentGroup.flat)
