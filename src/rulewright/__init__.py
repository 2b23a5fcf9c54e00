"""Write a rule once, and it rolls, explains itself, takes real dice and knows its exact odds."""
