"""Text in any language: folding, tokens, lemmas, and the per-language data."""
