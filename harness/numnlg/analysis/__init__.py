"""What the app shows beyond the board itself: breakdowns of errors, and orders of examples."""
