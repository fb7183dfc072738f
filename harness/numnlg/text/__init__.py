"""Tokens, sentences and noun phrases, found without a model or a download."""
