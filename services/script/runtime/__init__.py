"""The parts of the `weft` module that are written in Python. They are compiled into the library."""
