weft_add_module(particles src/cloud.cpp src/emitter_style.cpp src/particles.cpp PUBLIC weft::graphics)
weft_embed(weft_particles kParticleModels models/Emitter.flat)
