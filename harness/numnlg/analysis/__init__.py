"""What the app shows beyond the board itself: breakdowns of errors, orders of examples, and the scoring queue."""
