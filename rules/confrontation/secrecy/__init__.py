"""What a seat can work out about hidden pieces, and dealing them afresh."""
