"""The labelled texts in `data/checker/`, from which the reader learns and on which the checker is measured."""
