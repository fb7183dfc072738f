"""Systems: submitting, recording and verifying them."""
