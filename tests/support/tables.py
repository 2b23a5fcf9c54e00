from rulewright.testing import Evening, Sitter

__all__ = ["Evening", "Sitter"]
