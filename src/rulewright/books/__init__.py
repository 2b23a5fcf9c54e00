"""Gamebooks: read from Twee, then played, checked, solved and printed from that one file."""
