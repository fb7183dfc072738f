"""The pages. Each has `show(site)`."""
