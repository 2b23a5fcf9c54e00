"""The mechanics, as pure rules over small values."""
