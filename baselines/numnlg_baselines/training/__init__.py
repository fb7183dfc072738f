"""The one training path of all trained baselines."""
