"""The games that ship with Rulewright. Reach them through `rulewright.kit.registry`."""
