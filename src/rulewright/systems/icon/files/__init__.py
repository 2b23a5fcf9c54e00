"""Sheets and packs as text: reading them as people type them, and writing them back."""
