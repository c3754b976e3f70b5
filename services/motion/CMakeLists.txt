weft_add_module(motion src/motion.cpp PUBLIC weft::world)
weft_embed(weft_motion kMotionModels models/Chaser.flat models/Mover.flat)
