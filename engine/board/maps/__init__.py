"""What holds at every point of the board. Sight is sampled here, to be quick."""
