"""What is written around a duel and outside its proof: narration, corrections and talk."""
