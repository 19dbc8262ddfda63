"""Events in plain sentences. They are written on reading, from what the reader may see."""
