"""Learning while playing: the quiz, and the schedule on which missed facts come back."""
