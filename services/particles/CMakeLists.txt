weft_add_module(particles src/particle_pool.cpp src/particles.cpp PUBLIC weft::graphics)
weft_embed(weft_particles kParticleModels models/Emitter.flat)
