"""A fight's exact odds, from the same steps that a simulation plays.

| Module | Job |
|---|---|
| `size` | Refuses a fight that is too large, before any work |
| `steps` | Solves each step once for all the amounts of harm that make no difference to it |
| `misses` | Solves each loop of steps that harm no one, once |
| `flow` | Carries the chance from the start to every ending |
| `best` | Finds the best choices, for `flow` to follow |
| `report` | Puts these together, and says what they found |
"""
