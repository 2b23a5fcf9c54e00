"""What programs may rely on, written as one fact to a line, so that releases can be compared as sets."""
