weft_add_module(crowd
    src/agent_group.cpp src/array_hashes.cpp src/crowd.cpp src/crowd_edits.cpp src/desires_module.cpp
    src/group_painter.cpp src/group_settings.cpp src/group_state.cpp src/heading_watch.cpp src/keeping_out.cpp
    src/lending.cpp src/members.cpp
    src/module_stack.cpp src/searching.cpp src/spawning.cpp src/trajectories.cpp
    PUBLIC weft::collision weft::steering)
weft_embed(weft_crowd kCrowdModels models/Agent.flat models/AgentGroup.flat)
