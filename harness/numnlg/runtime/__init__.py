"""The process's surroundings: folders, progress, optional packages and the model hub."""
