"""The accuracy checker: which facts are wrong, at which word, against which cell."""
