"""The three families of trained models, behind one interface."""
